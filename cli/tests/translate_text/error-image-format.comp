// run: --emit=glsl310es -o -
// OpenGL ES has few formats.
#version 450
layout(binding = 0, rg16f) uniform image2D motion;
void main() { imageStore(motion, ivec2(0), vec4(1)); }
// expect:
//   error-image-format.comp:4: error: cannot translate to GLSL ES 310: it has no image format `rg16f`
//   1 error generated.
