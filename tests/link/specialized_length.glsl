// Specialization can change what an array takes, so nothing at this boundary moves.
// set: optimize=performance
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
layout(constant_id = 0) const int N = 1;
layout(location = 0) out float list[N];
layout(location = 8) out float a;
layout(location = 9) out float b;
void main() { list[0] = p.x; a = p.y; b = p.z; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
layout(constant_id = 0) const int N = 1;
layout(location = 0) in float list[N];
layout(location = 8) in float a;
layout(location = 9) in float b;
void main() { color = vec4(list[0], a, b, 1.0); }
// expect:
//   a.vert
//     in 0.0 vec4 p
//     out 0.0 float list
//     out 8.0 float a
//     out 9.0 float b
//   b.frag
//     in 0.0 float list
//     in 8.0 float a
//     in 9.0 float b
//     out 0.0 vec4 color
