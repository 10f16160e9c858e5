// run: simplify-discards
// spirv: 1.6
// A demoted invocation feeds a later derivative, and in a callee nothing is known of what comes later.
#version 450
layout(location = 0) in float x;
layout(location = 0) out float color;
void callee() { color = 1.0; discard; }
void main() {
    float t = x;
    if (x > 2.0) callee();
    if (x > 1.0) { t = 2.0; discard; }
    color = dFdx(t);
    if (x < 0.0) { color = 3.0; discard; color = 4.0; }
}
// expect:
//   fn callee() {
//     color = 1.0
//     demote
//   }
//   fn main() {
//     float t = x
//     if x > 2.0 {
//       callee()
//     }
//     if x > 1.0 {
//       t = 2.0
//       demote
//     }
//     color = dpdx(t)
//     if x < 0.0 {
//       {
//         demote
//         return
//       }
//     }
//   }
