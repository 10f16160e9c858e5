#version 450
layout(location = 7) out vec4 last;
layout(location = 8) out vec4 beyond;
void main() {}
// expect:
//   line 3: `beyond`: the location is not below `gl_MaxDrawBuffers`
