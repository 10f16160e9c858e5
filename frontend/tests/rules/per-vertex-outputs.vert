#version 450
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) pervertexEXT out float height; // error: is for fragment inputs
void main() {}
