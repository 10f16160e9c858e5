// run: --target-env=vulkan1.2 --emit=hlsl -o -
// Small numbers that are only stored need no small arithmetic.
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { uint index; float16_t scale; int8_t bytes[]; };
void main() { uint i = index; bytes[i] = int8_t(int(float(int(bytes[1])) * float(scale))); }
// expect:
//   // Translated by shaderc-rs.
//   RWByteAddressBuffer Data : register(u0);
//
//   void shader_main() {
//       uint i = Data.Load(0);
//       int _11 = (int(int(float(int((int(Data.Load(7u & ~3u) >> 24u) << 24 >> 24))) * float(f16tof32(Data.Load(4u & ~3u) >> 0u)))) << 24 >> 24);
//       Data.InterlockedAnd((i + 6u) & ~3u, ~(0xffu << ((i + 6u) % 4u * 8u)));
//       Data.InterlockedOr((i + 6u) & ~3u, (uint(_11) & 0xffu) << ((i + 6u) % 4u * 8u));
//   }
//
//   [numthreads(1, 1, 1)]
//   void main() {
//       shader_main();
//   }
