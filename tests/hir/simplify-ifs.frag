// run: simplify-ifs
#version 450
layout(constant_id = 0) const bool FANCY = false;
layout(location = 0) out float color;
void main() {
    if (false) color = 1.0; else if (color > 0.0) color = 2.0;
    if (true) { float t = 3.0; color = t; }
    if (color++ > 0.0) {}
    if (color > 1.0) {}
    if (color > 2.0) {} else color = 4.0;
    while (false) color = 5.0;
    if (FANCY) color = 6.0;
}
// expect:
//   fn main() {
//     if color > 0.0 {
//       color = 2.0
//     }
//     {
//       float t = 3.0
//       color = t
//     }
//     (color then= previous + 1.0) > 0.0
//     if !(color > 2.0) {
//       color = 4.0
//     }
//     if FANCY {
//       color = 6.0
//     }
//   }
