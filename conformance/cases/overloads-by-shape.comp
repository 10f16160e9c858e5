#version 450
// Conversions choose among the overloads whose other parameters fit, wherever they were declared.
#include "put.glsl"
struct First { int value; };
struct Second { int value; };
int pick(First a, float x) { return 1; }
int pick(Second b, float x) { return 2; }
int pick(First a, double x) { return 3; }
int pick(First a, vec2 x) { return 4; }
int early() {
    int pick(Second b, vec3 x);
    return pick(Second(0), ivec3(0));
}
int pick(Second b, vec3 x) { return 5; }
void main() {
    put(pick(First(0), 1)); // = 1
    put(pick(Second(0), 1u)); // = 2
    put(pick(First(0), ivec2(1))); // = 4
    put(early()); // = 5
}
