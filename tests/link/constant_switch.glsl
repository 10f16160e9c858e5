// A constant that moves leaves another input unread.
// set: optimize=performance
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
flat out int mode;
out vec4 a, b;
void main() { mode = 1; a = p; b = p * p; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
flat in int mode;
in vec4 a, b;
void main() { if (mode == 1) color = a; else color = b; }
// expect:
//   a.vert
//     in 0.0 vec4 p
//     out 1.0 vec4 a
//   b.frag
//     in 1.0 vec4 a
//     out 0.0 vec4 color
