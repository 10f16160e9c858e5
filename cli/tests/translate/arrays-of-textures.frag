// run: --emit=webgpu -o -
#version 450
layout(binding = 1) uniform sampler2D maps[2];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;
void main() { color = texture(maps[which], gl_FragCoord.xy) + texelFetch(maps[1], ivec2(0), 0); }
// expect:
//   // Translated by shaderc-rs.
//   diagnostic(off, derivative_uniformity);
//
//   struct FragmentOutput {
//       @location(0) color: vec4<f32>,
//   }
//
//   @group(0) @binding(216)
//   var maps_0_: texture_2d<f32>;
//   @group(0) @binding(217)
//   var maps_1_: texture_2d<f32>;
//   @group(0) @binding(600)
//   var maps_sampler_0_: sampler;
//   @group(0) @binding(601)
//   var maps_sampler_1_: sampler;
//
//   fn use_maps(param: vec2<f32>, param_1: i32) -> vec4<f32> {
//       switch param_1 {
//           case 0: {
//               return textureSample(maps_0_, maps_sampler_0_, param);
//           }
//           default: {
//               return textureSample(maps_1_, maps_sampler_1_, param);
//           }
//       }
//       return vec4<f32>();
//   }
//
//   @fragment
//   fn main(@location(0) @interpolate(flat) which: i32, @builtin(position) gl_FragCoord: vec4<f32>) -> FragmentOutput {
//       var out: FragmentOutput;
//
//       let _e4 = use_maps(gl_FragCoord.xy, which);
//       out.color = (_e4 + textureLoad(maps_1_, vec2(0i), 0i));
//       return out;
//   }
