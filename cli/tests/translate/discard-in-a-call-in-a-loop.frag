// run: --emit=webgpu -o -
// Only the `discard` in `keep_below` may end the loop, so that is inlined. `fade` is called once, and stays.
#version 450
layout(location = 0) in float start;
layout(location = 0) out float color;
void keep_below(float t) { if (t > 9.0) discard; }
float advance(float t) { keep_below(t); return t + 1.0; }
void fade() { if (start < 0.0) discard; }
void main() {
    fade();
    float t = start;
    while (t != 4.0) t = advance(t);
    color = t;
}
// expect:
//   // Translated by shaderc-rs.
//   struct FragmentOutput {
//       @location(0) color: f32,
//   }
//
//   var<private> start: f32;
//
//   fn fade() {
//       if (start < 0f) {
//           discard;
//       }
//   }
//
//   @fragment
//   fn main(@location(0) start_in: f32) -> FragmentOutput {
//       var out: FragmentOutput;
//       var t: f32;
//
//       start = start_in;
//       fade();
//       t = start_in;
//       loop {
//           if !((t != 4f)) {
//               break;
//           }
//           if (t > 9f) {
//               discard;
//               return out;
//           }
//           t = (t + 1f);
//       }
//       out.color = t;
//       return out;
//   }
