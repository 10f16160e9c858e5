// `##` takes its operands as written, an empty one vanishes, and the result is scanned again.
#version 450
#define GLUE(a, b) a##b
#define JOIN(a, b) GLUE(a, b)
#define THREE(a, b, c) a ## b ## c
#define WIDTH 3
#define vec3 expanded
#define HAS(x) OPTION_##x
#define OPTION_FOG 1
GLUE(n, WIDTH) JOIN(vec, WIDTH) JOIN(sampler, 2D) GLUE(1, 2) GLUE(1.5, hf) GLUE(<<, =)
GLUE(, b) GLUE(a, ) [GLUE(, )] x THREE(, , c) x THREE(a, , c) GLUE(a b, c d)
#if HAS(FOG) && !HAS(RAIN)
fog
#endif
// expect:
//   #version 450
//   nWIDTH expanded sampler2D 12 1.5hf <<=
//   b a[] x c x ac a bc d
//   fog
