#version 460
#extension GL_NV_compute_shader_derivatives : require
layout(binding = 0) buffer Data { float value; };
void main() { value = dFdy(value); }
