// run: --emit=wgsl -o -
// The case that another falls into is copied, and the constant that sizes the workgroup is fixed at its default.
#version 450
layout(local_size_x_id = 0, local_size_x = 8) in;
layout(binding = 0) buffer Data { int n; int a; int b; };
void main() {
    switch (n) {
        case 1: a = 10;
        case 2: b = 20; break;
        default: n = 0;
    }
}
// expect:
//   // Translated by shaderc-rs.
//   struct Data {
//       n: i32,
//       a: i32,
//       b: i32,
//   }
//
//   @group(0) @binding(0)
//   var<storage, read_write> unnamed: Data;
//
//   fn main_body() {
//       let _e5 = unnamed.n;
//       switch _e5 {
//           case 1: {
//               unnamed.a = 10i;
//               unnamed.b = 20i;
//               break;
//           }
//           case 2: {
//               unnamed.b = 20i;
//               break;
//           }
//           default: {
//               unnamed.n = 0i;
//               break;
//           }
//       }
//       return;
//   }
//
//   @compute @workgroup_size(8, 1, 1)
//   fn main() {
//       main_body();
//   }
