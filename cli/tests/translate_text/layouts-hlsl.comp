// run: --emit=hlsl -o -
// Every member stays at its offset, and the views of one buffer share a register.
#version 450
struct Light { float power; vec3 color; };
layout(binding = 0) uniform Gaps { float first; vec2 second; mat2x3 turn; } gaps;
layout(binding = 1) uniform Lights { Light lights[2]; };
layout(binding = 2) readonly buffer Indices { uint indices[]; };
layout(binding = 2) buffer Results { Light results[]; };
void main() {
    Light light = lights[indices[0]];
    results[results.length() - 1] = Light(light.power * gaps.first, gaps.turn * gaps.second);
}
// expect:
//   // Translated by shaderc-rs.
//   struct Light {
//       float power;
//       float3 color;
//   };
//
//   cbuffer Gaps : register(b0) {
//       float gaps_first : packoffset(c0);
//       float2 gaps_second : packoffset(c0.z);
//       row_major float2x3 gaps_turn : packoffset(c1);
//   };
//   cbuffer Lights : register(b1) {
//       uint4 Lights_words[4];
//   };
//   RWByteAddressBuffer Indices : register(u2);
//
//   uint buffer_size(RWByteAddressBuffer bytes) {
//       uint size;
//       bytes.GetDimensions(size);
//       return size;
//   }
//
//   void shader_main() {
//       uint _1 = Indices.Load(0);
//       Light _3 = { asfloat(Lights_words[_1 * 2u].x), asfloat(Lights_words[_1 * 2u + 1u].xyz) };
//       Light light = { _3.power, _3.color };
//       int _9 = int(uint((buffer_size(Indices) - 0u) / 32u)) - 1;
//       Light _19 = { light.power * gaps_first, mul(gaps_second, gaps_turn) };
//       Light _23 = { _19.power, _19.color };
//       Indices.Store(uint(_9) * 32u, asuint(_23.power));
//       Indices.Store3(uint(_9) * 32u + 16u, asuint(_23.color));
//   }
//
//   [numthreads(1, 1, 1)]
//   void main() {
//       shader_main();
//   }
