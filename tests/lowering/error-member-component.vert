#version 460
layout(location = 0) out Varyings { layout(component = 1) vec4 color; };
void main() {}
// expect:
//   line 2: `color`: `component` is for a scalar or vector that fits in the rest of its location
