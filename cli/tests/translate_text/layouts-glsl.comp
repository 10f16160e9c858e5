// run: --emit=glsl430 -o -
// Gaps are filled. A layout that GLSL has no rule for is read as words.
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0) uniform Gaps { float first; layout(offset = 40) vec2 far; layout(row_major) mat2x3 turn; };
layout(binding = 1, scalar) buffer Tight { vec3 points[]; } tight;
layout(push_constant) uniform Push { float weights[4]; int index; } push;
void main() { tight.points[push.index] = turn * far * push.weights[push.index] + first; }
// expect:
//   #version 430 core
//   // Translated by shaderc-rs.
//
//   layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;
//   layout(std140, binding = 0) uniform Gaps {
//       float first;
//       uint padding_0_0_4;
//       uint padding_0_0_8;
//       uint padding_0_0_12;
//       uvec4 padding_0_0_16[1];
//       uint padding_0_0_32;
//       uint padding_0_0_36;
//       vec2 far;
//       layout(row_major) mat2x3 turn;
//   };
//   layout(std430, binding = 1) buffer Tight {
//       uint words[];
//   } tight;
//   layout(std140, binding = 23) uniform Push {
//       uvec4 words[2];
//   } push;
//
//   void main() {
//       vec3 _15 = turn * far * uintBitsToFloat(push.words[(uint(int(push.words[1].x))) / 4u][(uint(int(push.words[1].x))) % 4u]) + first;
//       tight.words[uint(int(push.words[1].x)) * 3u] = floatBitsToUint(_15.x);
//       tight.words[uint(int(push.words[1].x)) * 3u + 1u] = floatBitsToUint(_15.y);
//       tight.words[uint(int(push.words[1].x)) * 3u + 2u] = floatBitsToUint(_15.z);
//   }
