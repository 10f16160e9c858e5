#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
// A local that only holds a small value on its way between buffers leaves the module valid.
// since: vulkan1.2
#include "put.glsl"
layout(binding = 2) buffer Scratch { u8vec4 first, second; };
void main() {
    u8vec4 held = second;
    first = held;
    put(uvec4(held)); // = 1 0 0 0
}
// word 0: 1 1
