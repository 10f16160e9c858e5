#version 450
layout(location = 0) in vec4 color;
#define DIM(c) c.rgb *= 0.5
void main() { DIM(color); }
// expect:
//   read-only.frag:4: error: cannot assign to `color`: it is a shader input
//     --> read-only.frag:4:19
//     |
//   2 | layout(location = 0) in vec4 color;
//     |                              ----- declared here
//   4 | void main() { DIM(color); }
//     |                   ^^^^^^
