// run: -g --emit=hlsl -o -
// Keywords get a suffix, a specialization constant is a macro, and lines are named.
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint width = 8;
layout(binding = 0) buffer Data { float lerp; };
shared float float4[width * 2];
void main() {
    precise float line = lerp * lerp + 1.0;
    float4[gl_LocalInvocationIndex] = line;
}
// expect:
//   // Translated by shaderc-rs.
//   #ifdef SPEC_CONSTANT_0
//   #define SPEC_CONSTANT_0_1 SPEC_CONSTANT_0
//   #else
//   #define SPEC_CONSTANT_0_1 8
//   #endif
//   #ifndef SPEC_CONSTANT_0
//   #define SPEC_CONSTANT_0 1
//   #endif
//   static const uint constant = uint(SPEC_CONSTANT_0);
//   static const uint3 constant_1 = uint3(constant, 1u, 1u);
//   static const uint width = uint(SPEC_CONSTANT_0_1);
//   static const uint constant_2 = width * 2u;
//
//   RWByteAddressBuffer Data : register(u0);
//
//   static uint gl_LocalInvocationIndex;
//   groupshared float float4_1[constant_2];
//
//   void shader_main() {
//   #line 9 "names-and-constants.comp"
//       precise float _4 = asfloat(Data.Load(0)) * asfloat(Data.Load(0));
//       precise float line_1 = _4 + 1.0;
//   #line 10 "names-and-constants.comp"
//       float4_1[gl_LocalInvocationIndex] = line_1;
//   }
//
//   [numthreads(SPEC_CONSTANT_0, 1, 1)]
//   void main(uint GroupIndex : SV_GroupIndex) {
//       gl_LocalInvocationIndex = GroupIndex;
//       shader_main();
//   }
