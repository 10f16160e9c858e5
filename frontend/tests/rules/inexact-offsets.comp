// flags: -Wall
#version 450
layout(binding = 0) buffer Unaligned { float a; layout(align = 64) float b; }; // warning: lies at offset 4
layout(binding = 1) buffer RoundedUp { float c; layout(offset = 4) vec3 d; }; // warning: lies at offset 16
layout(binding = 2) buffer Harmless { vec4 e; layout(align = 16) float f; };
void main() { a = c + f; }
