#version 310 es
#if UNKNOWN
#endif
#undef __LINE__
// expect:
//   error-es.vert:2: error: `UNKNOWN` is not defined, which GLSL ES requires
//     --> error-es.vert:2:5
//     |
//   2 | #if UNKNOWN
//     |     ^^^^^^^
//   error-es.vert:4: error: `#undef` cannot change the reserved name `__LINE__`
//     --> error-es.vert:4:8
//     |
//   4 | #undef __LINE__
//     |        ^^^^^^^^
