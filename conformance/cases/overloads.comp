#version 450
// The overload that needs the mildest conversions wins, and an out argument converts the other way.
#include "put.glsl"
int which(uint x) { return 1; }
int which(double x) { return 2; }
int which(vec2 x) { return 3; }
int which(dvec2 x) { return 4; }
int which(float x[1]) { return 5; }
int which(float x[2]) { return 6; }
int which(int x, float y) { return 7; }
int which(float x, double y) { return 8; }
void seven(out int x) { x = 7; }
void main() {
    put(ivec4(which(1u), which(1.0), which(ivec2(1)), which(dvec2(1)))); // = 1 2 3 4
    put(ivec3(which(float[](1, 2)), which(1, 1), which(1u, 1))); // = 6 7 8
    float converted;
    seven(converted);
    put(converted); // = 7.0
    put(min(I(3), 2.5)); // = 2.5
}
