// run: --emit=msl -o -
#version 450
layout(set = 1, binding = 4) uniform sampler2D albedo;
layout(set = 0, binding = 7) uniform Tint { vec4 tint; };
layout(push_constant) uniform Push { vec2 shift; };
layout(location = 0) out vec4 color;
void main() { color = texture(albedo, shift) * tint; }
// expect:
//   // Translated by shaderc-rs.
//   // language: metal2.4
//   #include <metal_stdlib>
//   #include <simd/simd.h>
//
//   using metal::uint;
//
//   struct Tint {
//       metal::float4 tint;
//   };
//   struct Push {
//       metal::float2 shift;
//   };
//   struct FragmentOutput {
//       metal::float4 color;
//   };
//
//   struct main_Output {
//       metal::float4 color [[color(0)]];
//   };
//   fragment main_Output main_(
//     constant Tint& tint [[buffer(0)]]
//   , metal::texture2d<float, metal::access::sample> albedo [[texture(0)]]
//   , metal::sampler albedo_sampler [[sampler(0)]]
//   , constant Push& push [[buffer(1)]]
//   ) {
//       FragmentOutput out = {};
//       metal::float2 _e5 = push.shift;
//       metal::float4 _e6 = albedo.sample(albedo_sampler, _e5);
//       metal::float4 _e9 = tint.tint;
//       out.color = _e6 * _e9;
//       FragmentOutput _e12 = out;
//       const auto _tmp = _e12;
//       return main_Output { _tmp.color };
//   }
