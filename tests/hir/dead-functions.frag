// run: optimize
// A function whose only call is in a dead branch goes too.
#version 450
layout(location = 0) out float color;
float unused() { return 1.0; }
float debug_view() { return unused(); }
float used() { return 2.0; }
void main() { if (false && color > 0.0) color = debug_view(); color = used(); return; }
// expect:
//   fn used() -> float {
//     return 2.0
//   }
//   fn main() {
//     color = used()
//   }
