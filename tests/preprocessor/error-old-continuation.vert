// run: compile
#version 330
#define SUM 1 \
  + 2
void main() {}
// expect:
//   error-old-continuation.vert:3: error: line continuation needs version 420
//     --> error-old-continuation.vert:3:14
//     |
//   3 | #define SUM 1
//     |              ^
//     |
//     = help: raise the version, or enable GL_ARB_shading_language_420pack
//     = help: the shader is valid under `--dialect=opengl`
