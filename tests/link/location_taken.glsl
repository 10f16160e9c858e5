// A loose uniform cannot follow its namesake to a location that is taken.
// set: target-env=opengl auto-map-locations=true
// stage: a.vert
#version 450
uniform vec4 a;
layout(location = 0) uniform vec4 b;
out vec4 v;
void main() { v = a + b; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
layout(location = 0) uniform vec4 c;
uniform vec4 b;
in vec4 v;
void main() { color = v + b + c; }
// expect:
//   b.frag:4: error: `b` has location 0 in another stage, but here `c` is in the way
//     --> b.frag:4:14
//     |
//   4 | uniform vec4 b;
//     |              ^
//     |
//     --> a.vert:3:35
//     |
//   3 | layout(location = 0) uniform vec4 b;
//     |                                   - the other declaration
