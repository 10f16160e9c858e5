#version 450
// An `out` argument ranks by the conversion that it gets, and a promotion outranks `float` over `double`.
// glslc differs: it finds the call with an `out` argument ambiguous
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "put.glsl"
void fill(out float x) { x = 1.5; }
void fill(out int x) { x = 2; }
void main() {
    double filled, whole;
    fill(filled);
    put(float(filled)); // = 1.5
    put(float(modf(I(3), whole) + whole)); // = 3.0
}
