#version 450
layout(location = 0, xfb_offset = 0) out vec4 first;
layout(location = 1, xfb_offset = 12) out float overlapping; // error: captured at offset 12
layout(location = 2, xfb_buffer = 1, xfb_offset = 4) out double misaligned; // error: multiple of 8
layout(xfb_buffer = 2, xfb_stride = 16) out;
layout(xfb_buffer = 2, xfb_stride = 32) out; // error: two strides
layout(location = 3, xfb_buffer = 2) out Block { layout(xfb_buffer = 3) float stray; }; // error: those of its block
void main() {}
