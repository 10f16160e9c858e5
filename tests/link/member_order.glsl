// Members of one type in another order would be swapped.
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
out Data { vec2 a, b; };
void main() { a = p.xy; b = p.zw; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
in Data { vec2 b, a; };
void main() { color = vec4(a, b); }
// expect:
//   a.vert:3: error: `Data` has the members `a, b`, but in another stage it has `b, a`
//     --> a.vert:3:5
//     |
//   3 | out Data { vec2 a, b; };
//     |     ^^^^
//     |
//     --> b.frag:3:4
//     |
//   3 | in Data { vec2 b, a; };
//     |    ---- the other declaration
