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
//   @id(0) override constant: u32 = 8u;
//
//   @group(0) @binding(0)
//   var<storage, read_write> data: Data;
//
//   @compute @workgroup_size(u32(constant), 1, 1)
//   fn main() {
//       var first_case: u32;
//
//       let t = data.n;
//       first_case = 0u;
//       switch t {
//           case 1: {
//           }
//           case 2: {
//               first_case = 1u;
//           }
//           default: {
//           }
//       }
//       switch t {
//           case 1, 2: {
//               if (first_case <= 0u) {
//                   data.a = 10i;
//               }
//               data.b = 20i;
//           }
//           default: {
//               data.n = 0i;
//           }
//       }
//   }
