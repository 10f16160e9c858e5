#version 450
#extension GL_EXT_buffer_reference : require
layout(std430) shared; // error: a layout for `shared` blocks
layout(buffer_reference, local_size_y = 2) buffer Sized { int a; }; // error: stands alone
layout(buffer_reference) const buffer Fixed { int b; }; // error: not for a `buffer_reference` block
void scalar_format(layout(r32f) float value) {} // error: a format is for a storage image
void wrong_format(layout(r32ui) image2D picture) {} // error: a format is for a storage image
void right_format(layout(r32f) image2D pictures[2]) {}
void main() {}
