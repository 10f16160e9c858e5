// Namesakes meet whatever their order, follow a stated location, and step over the others.
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
out mat2 turn;
out vec2 uv;
layout(location = 1) out float fog;
out Data { vec3 normal; } data;
void main() { turn = mat2(p); uv = p.xy; fog = p.z; data.normal = p.xyz; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
in Data { vec3 normal; };
in float fog;
layout(location = 7) in vec2 uv;
in mat2 turn;
void main() { color = vec4(turn * uv, fog, normal.x); }
// expect:
//   a.vert
//     in 0.0 vec4 p
//     out 1.0 float fog
//     out 2.0 mat2 turn
//     out 4.0 vec3 Data.normal
//     out 7.0 vec2 uv
//   b.frag
//     in 1.0 float fog
//     in 2.0 mat2 turn
//     in 4.0 vec3 Data.normal
//     in 7.0 vec2 uv
//     out 0.0 vec4 color
