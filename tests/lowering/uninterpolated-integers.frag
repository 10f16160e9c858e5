// options: vulkan1.2
// show: Flat
// code: no
#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 0) perprimitiveEXT in int material;
layout(location = 0) out int color;
void main() { color = material; }
// expect:
//   OpDecorate %material Flat
