// run: required
// Only what some path reads before writing it gets a zero.
#version 450
layout(location = 0) flat in int k;
layout(location = 0) out vec4 color;
float early, late, by_callee;
float from_input = float(k);
void prepare() { by_callee = 1.0; }
float sum() { return early + late + by_callee + from_input; }
void whole(out float value) { value = 1.0; }
void partial(out float value) { if (k > 0) return; value = 1.0; }
void main() {
    float both_arms, one_arm, passed, guarded, in_loop, before_break;
    if (k > 0) { both_arms = 1.0; one_arm = 1.0; } else if (k < 0) discard; else both_arms = 2.0;
    whole(passed);
    partial(passed);
    bool unused = k > 1 && (guarded = 1.0) > 0.0;
    for (int i = 0; i < k; i++) in_loop = 1.0;
    while (true) { before_break = 1.0; if (k > 2) break; }
    vec4 by_lanes, half_written, half_read;
    by_lanes.xy = vec2(1.0); by_lanes[2] = 1.0; by_lanes.w = 1.0;
    half_written.xy = vec2(1.0);
    half_read.xy = vec2(1.0);
    switch (k) {
    case 0: float jumped = 1.0; float own = 2.0; color.x = own; break;
    default: color.x = jumped;
    }
    late = 1.0;
    prepare();
    color += by_lanes + half_written + half_read.y + sum() + both_arms + one_arm + passed + guarded + in_loop + before_break;
}
// expect:
//   prologue {
//     from_input = float(k)
//   }
//   fn prepare() {
//     by_callee = 1.0
//   }
//   fn sum() -> float {
//     return ((early + late) + by_callee) + from_input
//   }
//   fn whole(out float value) {
//     value = 1.0
//   }
//   fn partial(out float value) {
//     value = 0.0
//     if k > 0 {
//       return
//     }
//     value = 1.0
//   }
//   fn main() {
//     float both_arms
//     float one_arm = 0.0
//     float passed
//     float guarded = 0.0
//     float in_loop = 0.0
//     float before_break
//     if k > 0 {
//       both_arms = 1.0
//       one_arm = 1.0
//     } else if k < 0 {
//       discard
//     } else {
//       both_arms = 2.0
//     }
//     whole(passed)
//     partial(passed)
//     bool unused = (k > 1) && ((guarded = 1.0) > 0.0)
//     {
//       int i = 0
//       loop while i < k step i then= previous + 1 {
//         in_loop = 1.0
//       }
//     }
//     loop while true {
//       before_break = 1.0
//       if k > 2 {
//         break
//       }
//     }
//     vec4 by_lanes
//     vec4 half_written = vec4(0.0, 0.0, 0.0, 0.0)
//     vec4 half_read
//     by_lanes.xy = vec2(1.0, 1.0)
//     by_lanes[2] = 1.0
//     by_lanes.w = 1.0
//     half_written.xy = vec2(1.0, 1.0)
//     half_read.xy = vec2(1.0, 1.0)
//     {
//       float jumped = 0.0
//       switch k {
//         case 0:
//         jumped = 1.0
//         float own = 2.0
//         color.x = own
//         break
//         default:
//         color.x = jumped
//       }
//     }
//     late = 1.0
//     prepare()
//     color = previous + (((((((((by_lanes + half_written) + half_read.y) + sum()) + both_arms) + one_arm) + passed) + guarded) + in_loop) + before_break)
//   }
