// run: --emit=hlsl -o -
// No atomic operation of the language takes a buffer that is only read.
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) readonly buffer Given { int given; };
layout(binding = 1) buffer Result { int result; };
void main() { result = atomicLoad(given, gl_ScopeDevice, 0, 0); }
// expect:
//   // Translated by shaderc-rs.
//   ByteAddressBuffer Given : register(t0);
//   RWByteAddressBuffer Result : register(u1);
//
//   void shader_main() {
//       int _1;
//       _1 = int(Given.Load(0));
//       Result.Store(0, uint(_1));
//   }
//
//   [numthreads(1, 1, 1)]
//   void main() {
//       shader_main();
//   }
