// run: required
// A write in a condition counts on the side where it has run.
#version 450
layout(location = 0) in float c;
layout(location = 0) out float result;
bool find(out float value) { value = c; return c > 1.0; }
void main() {
    float on_true, on_false, negated, wrong_side, run_ahead;
    if (c > 0.0 && find(on_true)) result += on_true;
    if (c > 0.0 || find(on_false)) {} else result += on_false;
    if (!(c > 0.0 && find(negated))) return;
    if (c > 0.0 || find(wrong_side)) result += wrong_side;
    if (c > 0.0 && find(run_ahead) && run_ahead > 2.0) result += negated;
    vec4 nested, missed;
    nested.wz[0] = 1.0;
    missed.wz[0] = 1.0;
    result += nested.zw.y + missed.zw.x;
}
// expect:
//   fn find(out float value) -> bool {
//     value = c
//     return c > 1.0
//   }
//   fn main() {
//     float on_true
//     float on_false
//     float negated
//     float wrong_side = 0.0
//     float run_ahead = 0.0
//     if (c > 0.0) && find(on_true) {
//       result = previous + on_true
//     }
//     if (c > 0.0) || find(on_false) {} else {
//       result = previous + on_false
//     }
//     if !((c > 0.0) && find(negated)) {
//       return
//     }
//     if (c > 0.0) || find(wrong_side) {
//       result = previous + wrong_side
//     }
//     if ((c > 0.0) && find(run_ahead)) && (run_ahead > 2.0) {
//       result = previous + negated
//     }
//     vec4 nested
//     vec4 missed = vec4(0.0, 0.0, 0.0, 0.0)
//     nested.wz[0] = 1.0
//     missed.wz[0] = 1.0
//     result = previous + (nested.zw.y + missed.zw.x)
//   }
