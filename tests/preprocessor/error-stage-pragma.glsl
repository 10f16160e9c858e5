// run: compile
#version 450
#pragma shader_stage(vertex)
#pragma shader_stage(vertex)
#pragma shader_stage(compute)
// expect:
//   error-stage-pragma.glsl:5: error: two `shader_stage` pragmas name different stages
//     --> error-stage-pragma.glsl:5:22
//     |
//   3 | #pragma shader_stage(vertex)
//     |                      ------ the first is here
//   5 | #pragma shader_stage(compute)
//     |                      ^^^^^^^
