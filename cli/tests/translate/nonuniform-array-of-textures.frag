// run: --emit=webgpu -o -
// The pixels of a quad may choose differently, so all of them sample each texture.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D maps[2];
layout(binding = 1) uniform sampler linear;
layout(location = 0) out vec4 color;
void main() { color = texture(nonuniformEXT(sampler2D(maps[int(gl_FragCoord.x) & 1], linear)), gl_FragCoord.xy); }
// expect:
//   // Translated by shaderc-rs.
//   diagnostic(off, derivative_uniformity);
//
//   struct FragmentOutput {
//       @location(0) color: vec4<f32>,
//   }
//
//   @group(0) @binding(1)
//   var linear: sampler;
//   @group(0) @binding(200)
//   var maps_0_: texture_2d<f32>;
//   @group(0) @binding(201)
//   var maps_1_: texture_2d<f32>;
//
//   fn use_maps(param: vec2<f32>, param_1: sampler, param_2: i32) -> vec4<f32> {
//       let t = textureSample(maps_0_, param_1, param);
//       let t_1 = textureSample(maps_1_, param_1, param);
//       switch param_2 {
//           case 0: {
//               return t;
//           }
//           default: {
//               return t_1;
//           }
//       }
//       return vec4<f32>();
//   }
//
//   @fragment
//   fn main(@builtin(position) gl_FragCoord: vec4<f32>) -> FragmentOutput {
//       var out: FragmentOutput;
//
//       let _e8 = use_maps(gl_FragCoord.xy, linear, (i32(gl_FragCoord.x) & 1i));
//       out.color = _e8;
//       return out;
//   }
