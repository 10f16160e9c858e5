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
//
//   void main_body(
//       metal::texture2d<float, metal::access::sample> albedo,
//       constant Tint& unnamed,
//       constant Push& unnamed_1,
//       thread metal::float4& color,
//       metal::sampler albedo_sampler
//   ) {
//       metal::float2 _e6 = unnamed_1.shift;
//       metal::float4 _e7 = albedo.sample(albedo_sampler, _e6);
//       metal::float4 _e9 = unnamed.tint;
//       color = _e7 * _e9;
//       return;
//   }
//
//   struct main_Output {
//       metal::float4 member [[color(0)]];
//   };
//   fragment main_Output main_(
//     metal::texture2d<float, metal::access::sample> albedo [[texture(0)]]
//   , constant Tint& unnamed [[buffer(0)]]
//   , constant Push& unnamed_1 [[buffer(1)]]
//   , metal::sampler albedo_sampler [[sampler(0)]]
//   ) {
//       metal::float4 color = {};
//       main_body(albedo, unnamed, unnamed_1, color, albedo_sampler);
//       metal::float4 _e1 = color;
//       return main_Output { _e1 };
//   }
