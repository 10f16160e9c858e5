#version 450
#extension GL_KHR_blend_equation_advanced : require
layout(early_fragment_tests, column_major) in; // error: for uniform and buffer blocks
layout(std140) out; // error: for uniform and buffer blocks
layout(std140, row_major) buffer;
layout(depth_less); // error: does not go with this storage qualifier
layout(blend_support_screen) out;
layout(blend_support_darken, location = 0) out vec4 color; // error: stands alone
void main() {}
