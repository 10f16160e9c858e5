// run: --emit=hlsl -o -
#version 450
layout(set = 1, binding = 4) uniform sampler2D albedo;
layout(set = 0, binding = 7) uniform Tint { vec4 tint; };
layout(push_constant) uniform Push { vec2 shift; };
layout(location = 0) out vec4 color;
void main() { color = texture(albedo, shift) * tint; }
// expect:
//   // Translated by shaderc-rs.
//   struct Tint {
//       float4 tint;
//   };
//
//   struct Push {
//       float2 shift;
//   };
//
//   Texture2D<float4> albedo : register(t4, space1);
//   cbuffer unnamed : register(b7) { Tint unnamed; }
//   cbuffer unnamed_1_block : register(b0, space254) { uint4 unnamed_1_raw[1]; };
//   static Push unnamed_1;
//   static float4 color = (float4)0;
//   SamplerState nagaSamplerHeap[2048]: register(s0, space0);
//   SamplerComparisonState nagaComparisonSamplerHeap[2048]: register(s0, space1);
//   StructuredBuffer<uint> nagaGroup1SamplerIndexArray : register(t1, space255);
//   static const SamplerState albedo_sampler = nagaSamplerHeap[nagaGroup1SamplerIndexArray[104]];
//   Push ConstructPush(float2 arg0) {
//       Push ret = (Push)0;
//       ret.shift = arg0;
//       return ret;
//   }
//
//
//   void main_body()
//   {
//       float2 _e6 = unnamed_1.shift;
//       float4 _e7 = albedo.Sample(albedo_sampler, _e6);
//       float4 _e9 = unnamed.tint;
//       color = (_e7 * _e9);
//       return;
//   }
//
//   float4 main() : SV_Target0
//   {
//       unnamed_1 = ConstructPush(float2(asfloat(unnamed_1_raw[0].x), asfloat(unnamed_1_raw[0].y)));
//       main_body();
//       float4 _e1 = color;
//       return _e1;
//   }
