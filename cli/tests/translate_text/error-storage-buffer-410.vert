// run: --emit=glsl410 -o -
// macOS, which 410 is for, has no extension that adds storage buffers.
#version 450
layout(binding = 0) readonly buffer Bones { mat4 bones[]; };
void main() { gl_Position = bones[gl_VertexIndex][0]; }
// expect:
//   error-storage-buffer-410.vert:4: error: cannot translate to GLSL 410: it has no storage buffers
//   1 error generated.
