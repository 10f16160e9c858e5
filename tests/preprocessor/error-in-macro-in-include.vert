// run: compile
#version 450
#include "outer.glsl"
void main() {}
// expect:
//   inner.glsl:1: error: cannot find the variable `scale`
//     --> inner.glsl:1:24
//     |
//   1 | float twice() { return SCALED(2.0); }
//     |                        ^^^^^^^^^^^ not declared
//     |
//     --> outer.glsl:1:9
//     |
//   1 | #define SCALED(x) (x * scale)
//     |         ------ in the expansion of this macro
//     |
//     = note: included from outer.glsl:2
//     = note: included from error-in-macro-in-include.vert:3
