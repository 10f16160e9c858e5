// run: flatten-nested-ifs
// The inner condition must be harmless, and neither `if` may have an `else`.
#version 450
layout(location = 0) flat in ivec2 n;
layout(location = 0) out float color;
void main() {
    if (n.x > 0) { if (n.y > 0) { if (n.y < 9) color = 1.0; } }
    if (n.x != 0) { if (n.y / n.x > 1) color = 2.0; }
    if (n.x > 0) { if (color++ > 0.0) color = 3.0; }
    if (n.x > 0) { if (n.y > 0) color = 4.0; else color = 5.0; }
}
// expect:
//   fn main() {
//     if ((n.x > 0) && (n.y > 0)) && (n.y < 9) {
//       color = 1.0
//     }
//     if n.x != 0 {
//       if (n.y / n.x) > 1 {
//         color = 2.0
//       }
//     }
//     if n.x > 0 {
//       if (color then= previous + 1.0) > 0.0 {
//         color = 3.0
//       }
//     }
//     if n.x > 0 {
//       if n.y > 0 {
//         color = 4.0
//       } else {
//         color = 5.0
//       }
//     }
//   }
