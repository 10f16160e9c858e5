// run: --emit=glsl460 -o -
// No atomic operation of the language takes a buffer that is only read.
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) readonly buffer Given { int given; };
layout(binding = 1) buffer Result { int result; };
void main() { result = atomicLoad(given, gl_ScopeDevice, 0, 0); }
// expect:
//   #version 460 core
//   // Translated by shaderc-rs.
//
//   layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;
//   layout(std430, binding = 0) readonly buffer Given {
//       int given;
//   };
//   layout(std430, binding = 1) buffer Result {
//       int result;
//   };
//
//   void main() {
//       result = given;
//   }
