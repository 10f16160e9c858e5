// run: simplify-discards
// Work goes from either arm, and a branch whose arms both discard is the discard.
#version 450
layout(location = 0) in float x;
layout(location = 0) out vec4 color;
void one_arm() { if (x > 0.0) { color = vec4(1); discard; color = vec4(2); } else color = vec4(3); }
void other_arm() { if (x > 0.0) color = vec4(1); else { color.x = dFdx(x); discard; } }
void both_arms() { color = vec4(0); if (x > 0.0) { color.x++; discard; } else if (x < -1.0) discard; else discard; }
void main() { one_arm(); other_arm(); both_arms(); }
// expect:
//   fn one_arm() {
//     if x > 0.0 {
//       discard
//     } else {
//       color = vec4(3.0, 3.0, 3.0, 3.0)
//     }
//   }
//   fn other_arm() {
//     if x > 0.0 {
//       color = vec4(1.0, 1.0, 1.0, 1.0)
//     } else {
//       discard
//     }
//   }
//   fn both_arms() {
//     discard
//   }
//   fn main() {
//     one_arm()
//     other_arm()
//     both_arms()
//   }
