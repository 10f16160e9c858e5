#version 460
#extension GL_EXT_uniform_buffer_unsized_array : require
layout(binding = 0) uniform Sizes { float sizes[]; };
void main() { gl_PointSize = sizes[sizes.length() - 1]; }
// expect:
//   line 4: Vulkan cannot tell the length of an array in a uniform block
