// run: --emit=hlsl --target-env=vulkan1.1 -o -
// Shaders that were ported from HLSL wrap GLSL's functions in its names. These must not come to call themselves.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Data { uint total; };
uint WaveActiveSum(uint x) { return subgroupAdd(x); }
void GroupMemoryBarrierWithGroupSync() { barrier(); }
void main() {
    GroupMemoryBarrierWithGroupSync();
    total = WaveActiveSum(1u);
}
// expect:
//   // Translated by shaderc-rs.
//   RWByteAddressBuffer Data : register(u0);
//
//   void GroupMemoryBarrierWithGroupSync_1() {
//       GroupMemoryBarrierWithGroupSync();
//   }
//
//   uint WaveActiveSum_1(uint x) {
//       return WaveActiveSum(x);
//   }
//
//   void shader_main() {
//       GroupMemoryBarrierWithGroupSync_1();
//       Data.Store(0, WaveActiveSum_1(1u));
//   }
//
//   [numthreads(1, 1, 1)]
//   void main() {
//       shader_main();
//   }
