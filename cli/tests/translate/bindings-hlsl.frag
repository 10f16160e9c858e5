// run: --emit=hlsl -o -
#version 450
layout(set = 1, binding = 4) uniform sampler2D albedo;
layout(set = 0, binding = 7) uniform Tint { vec4 tint; };
layout(push_constant) uniform Push { vec2 shift; };
layout(location = 0) out vec4 color;
void main() { color = texture(albedo, shift) * tint; }
// expect:
//   // Translated by shaderc-rs.
//   cbuffer Tint : register(b7) {
//       float4 tint;
//   };
//   cbuffer Push : register(b0, space254) {
//       float2 shift;
//   };
//   Texture2D<float4> albedo : register(t4, space1);
//   SamplerState albedo_sampler : register(s4, space1);
//
//   static float4 color;
//
//   struct StageInput {
//       float4 gl_Position : SV_Position;
//   };
//
//   struct StageOutput {
//       float4 color : SV_Target0;
//   };
//
//   void shader_main() {
//       color = albedo.Sample(albedo_sampler, shift) * tint;
//   }
//
//   StageOutput main(StageInput input) {
//       shader_main();
//       StageOutput output = (StageOutput)0;
//       output.color = color;
//       return output;
//   }
