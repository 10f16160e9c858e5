#version 450
#include "once.glsl"
#include <./once.glsl>
#if 0
#include "missing.glsl"
#endif
after __LINE__
// expect:
//   #version 450
//   #extension GL_GOOGLE_include_directive : enable
//   #line 1 "includes.vert"
//   #line 1 "once.glsl"
//   once "once.glsl"
//   #line 3 "includes.vert"
//   after 7
