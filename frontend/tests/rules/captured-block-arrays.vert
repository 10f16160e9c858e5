#version 450
layout(location = 0, xfb_buffer = 0, xfb_offset = 16) out float before;
layout(location = 1, xfb_buffer = 1, xfb_offset = 8) out Corner { vec3 position; } corners[3];
layout(location = 4, xfb_buffer = 3, xfb_offset = 4) out float beside;
layout(location = 5, xfb_buffer = 3, xfb_offset = 16) out float inside; // error: at offset 16 of buffer 3
void main() {}
