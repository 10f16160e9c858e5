#version 450
// One specialized condition chooses every component of a vector.
// specialize 0: 1
// glslc differs: it leaves the condition a scalar
#include "put.glsl"
layout(constant_id = 0) const bool WIDE = false;
void main() {
    put(WIDE ? ivec3(1, 2, 3) : ivec3(-1)); // = 1 2 3
    put(WIDE ? vec2(2.0) : vec2(-1.0)); // = 2.0 2.0
}
