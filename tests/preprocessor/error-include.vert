#version 450
#include NAME
#include "missing.glsl"
never reported
// expect:
//   error-include.vert:2: error: expected "name" or <name> after `#include`
//     --> error-include.vert:2:10
//     |
//   2 | #include NAME
//     |          ^^^^
//   error-include.vert:3: error: cannot include `missing.glsl`: no such file
//     --> error-include.vert:3:10
//     |
//   3 | #include "missing.glsl"
//     |          ^^^^^^^^^^^^^^
