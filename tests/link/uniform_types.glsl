// A loose uniform has one type.
// set: auto-bind-uniforms=true vulkan-rules-relaxed=true
// stage: a.vert
#version 450
uniform vec3 tint;
void main() { gl_Position = tint.xyzz; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
uniform vec4 tint;
void main() { color = tint; }
// expect:
//   b.frag:3: error: the uniform `vec4 tint` is `vec3 tint` in another stage
//     --> b.frag:3:14
//     |
//   3 | uniform vec4 tint;
//     |              ^^^^
//     |
//     --> a.vert:2:14
//     |
//   2 | uniform vec3 tint;
//     |              ---- the other declaration
