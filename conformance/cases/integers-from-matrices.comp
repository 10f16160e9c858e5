#version 450
// SPIR-V has no matrices of integers or Booleans, so the components are taken before they are converted.
#include "put.glsl"
void main() {
    mat2 m = mat2(F(1.5), F(0.0), F(-3.5), F(4.0));
    put(ivec4(m)); // = 1 0 -3 4
    put(bvec2(m)); // = 1 0
    put(uint(m)); // = 1
    put(ivec3(I(16777217), m *= 2.0)); // = 16777217 3 0
    put(m[1][1]); // = 8.0
}
