#version 450
layout(location = 0) out dvec3 wide;
layout(location = 1, component = 2) out double beside_wide;
layout(location = 2) precise out Mixed { flat int a; layout(location = 8) vec2 b; float c; };
layout(location = 9) out float after_mixed; // error: used twice
layout(location = 10) flat out Flat { int d; }; // error: not for blocks
out Partly { layout(location = 11) float e; float f; }; // error: either the block or all its members
layout(location = 12) in Input { // error: cannot be a struct or block
    float g;
} attributes;
layout(binding = 0, rgba8) uniform image2D canvas;
void paint(writeonly image2D target) {}
void look(layout(r32f) readonly image2D source) {}
void main() {
    paint(canvas);
    look(canvas); // error: format is not the parameter's
}
