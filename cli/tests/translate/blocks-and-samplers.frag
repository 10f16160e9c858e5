// run: --emit=wgsl -o -
// A block, an array and a matrix become single inputs at the same locations. A sampler that is passed to a function
// splits too, and a constant stays specializable.
#version 450
layout(constant_id = 4) const float GAIN = 2.0;
layout(set = 1, binding = 2) uniform sampler2D albedo;
layout(location = 1) in Varyings { mat2 turn; flat int layer; layout(location = 6) vec2 uv[2]; } v;
layout(location = 0) out vec4 color;
vec4 fetch(sampler2D from, vec2 at) { return texture(from, at); }
void main() { color = fetch(albedo, v.turn * v.uv[1]) * GAIN + v.layer; }
// expect:
//   // Translated by shaderc-rs.
//   diagnostic(off, derivative_uniformity);
//
//   struct FragmentOutput {
//       @location(0) color: vec4<f32>,
//   }
//
//   @id(4) override GAIN: f32 = 2f;
//
//   @group(1) @binding(2)
//   var albedo: texture_2d<f32>;
//   @group(1) @binding(102)
//   var albedo_sampler: sampler;
//
//   fn fetch(from_: texture_2d<f32>, from_sampler: sampler, at: vec2<f32>) -> vec4<f32> {
//       return textureSample(from_, from_sampler, at);
//   }
//
//   @fragment
//   fn main(@location(1) v_turn_0_: vec2<f32>, @location(2) v_turn_1_: vec2<f32>, @location(3) @interpolate(flat) v_layer: i32, @location(6) v_uv_0_: vec2<f32>, @location(7) v_uv_1_: vec2<f32>) -> FragmentOutput {
//       var out: FragmentOutput;
//       var GAIN_value: f32 = GAIN;
//
//       let _e10 = fetch(albedo, albedo_sampler, (mat2x2<f32>(v_turn_0_, v_turn_1_) * v_uv_1_));
//       out.color = ((_e10 * GAIN_value) + vec4(f32(v_layer)));
//       return out;
//   }
