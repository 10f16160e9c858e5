// An index is read as signed, so 200 in eight bits must be widened first.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { uint8_t which; int table[256]; };
void main() { table[which] = 1; }
