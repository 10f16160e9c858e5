// run: --emit=glsl310es -o -
// OpenGL ES both reads and writes only images of one 32-bit component.
#version 450
layout(binding = 0, rg16f) uniform image2D motion;
void main() { imageStore(motion, ivec2(0), imageLoad(motion, ivec2(1))); }
// expect:
//   error-image-format.comp:4: error: cannot translate to GLSL ES 310: it has no `rg16f` images that are both read and written
//   1 error generated.
