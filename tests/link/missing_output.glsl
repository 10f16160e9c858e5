// An input that is read needs an output.
// stage: a.vert
#version 450
out vec2 uv;
void main() { uv = vec2(0); }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
in vec2 UV;
in vec2 unread;
void main() { color = UV.xyxy; }
// expect:
//   b.frag:3: error: the stage before has no output called `UV`
//     --> b.frag:3:9
//     |
//   3 | in vec2 UV;
//     |         ^^
