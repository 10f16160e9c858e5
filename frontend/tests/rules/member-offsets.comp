#version 450
layout(binding = 0) buffer Unstated { float a; layout(align = 64) float b; };
layout(binding = 1) buffer Harmless { vec4 c; layout(align = 16) float d; };
layout(binding = 2) buffer Zero { layout(align = 0) float e; }; // error: power of two
layout(binding = 3) buffer Behind { layout(offset = 32) float f; layout(offset = 16) float open[]; }; // error: lies within
layout(std430) uniform; // error: `std430` on a uniform block
layout(binding = 4, std430) uniform Tight { float g[2]; }; // error: `std430` on a uniform block
layout(binding = 5, std140) uniform Loose { float h[2]; };
void main() {}
