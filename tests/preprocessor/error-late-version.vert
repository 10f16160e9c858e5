// run: compile
#define EARLY
#version 450
// expect:
//   error-late-version.vert:3: error: `#version` must be the first thing in the shader
//     --> error-late-version.vert:3:1
//     |
//   3 | #version 450
//     | ^^^^^^^^
