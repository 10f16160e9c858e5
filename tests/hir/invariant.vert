// run: required
// An invariant output reaches into callees and conditions.
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 shade;
invariant gl_Position;
vec4 scaled(vec4 v) { return v * 2.0; }
void main() {
    if (position.w + 1.0 > 0.0) gl_Position = scaled(position + 1.0);
    shade = position * 3.0;
}
// expect:
//   fn scaled(vec4 v) -> vec4 {
//     return v precise * 2.0
//   }
//   fn main() {
//     if (position.w precise + 1.0) precise > 0.0 {
//       gl_Position = scaled(position precise + 1.0)
//     }
//     shade = position * 3.0
//   }
