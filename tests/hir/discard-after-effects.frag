// run: simplify-discards
// What outlives the fragment stays, with all that comes before it.
#version 450
layout(binding = 0) buffer Stats { uint rejected; volatile uint flag; };
layout(binding = 1, r32f) uniform image2D marks;
layout(location = 0) out vec4 color;
void count() { rejected++; }
void indirectly() { count(); }
void fill(out uint n) { n = 1u; }
void by_atomic() { color.x = 1.0; atomicAdd(rejected, 1u); color.y = 1.0; discard; }
void by_call() { indirectly(); uint n; fill(n); discard; }
void by_out_argument() { fill(rejected); discard; }
void by_image() { imageStore(marks, ivec2(0), color); discard; }
void by_volatile() { uint seen = flag; discard; }
void by_condition() { if (rejected++ > 3u) discard; else discard; }
void main() { by_atomic(); by_call(); by_out_argument(); by_image(); by_volatile(); by_condition(); }
// expect:
//   fn count() {
//     rejected then= previous + 1u
//   }
//   fn indirectly() {
//     count()
//   }
//   fn fill(out uint n) {
//     n = 1u
//   }
//   fn by_atomic() {
//     color.x = 1.0
//     atomic_iadd(rejected, 1u)
//     discard
//   }
//   fn by_call() {
//     indirectly()
//     discard
//   }
//   fn by_out_argument() {
//     fill(rejected)
//     discard
//   }
//   fn by_image() {
//     image_write(marks, ivec2(0, 0), color)
//     discard
//   }
//   fn by_volatile() {
//     uint seen = flag
//     discard
//   }
//   fn by_condition() {
//     {
//       (rejected then= previous + 1u) > 3u
//       discard
//     }
//   }
//   fn main() {
//     by_atomic()
//     by_call()
//     by_out_argument()
//     by_image()
//     by_volatile()
//     by_condition()
//   }
