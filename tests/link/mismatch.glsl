// Each error shows both declarations.
// set: optimize=performance
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
layout(binding = 0) uniform Camera { mat4 view; };
out Data { vec2 uv; };
void main() { uv = (view * p).xy; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D albedo;
in Data { vec3 uv; };
void main() { color = texture(albedo, uv.xy); }
// expect:
//   b.frag:4: error: the input `vec3 Data.uv` is at location 0, where a.vert has the output `vec2 Data.uv`
//     --> b.frag:4:16
//     |
//   4 | in Data { vec3 uv; };
//     |                ^^
//     |
//     --> a.vert:4:17
//     |
//   4 | out Data { vec2 uv; };
//     |                 -- the other declaration
//   b.frag:3: error: set 0, binding 0 is the combined image sampler `sampler2D albedo`, but in a.vert it is the uniform buffer `Camera Camera`
//     --> b.frag:3:39
//     |
//   3 | layout(binding = 0) uniform sampler2D albedo;
//     |                                       ^^^^^^
//     |
//     --> a.vert:3:29
//     |
//   3 | layout(binding = 0) uniform Camera { mat4 view; };
//     |                             ------ the other declaration
