// run: --emit=wgsl -o -
// WGSL refuses each of these as a constant, even where it never runs.
#version 450
layout(binding = 0) buffer Data { uint u; float f; };
void main() {
    if (u == 7u) u = (u / 0u) << 40;
    f = clamp(f, 2.0, 1.0) + min(f, 3.402823466e+38) + min(f, uintBitsToFloat(0x7f800000u));
}
// expect:
//   // Translated by shaderc-rs.
//   struct Data {
//       u: u32,
//       f: f32,
//   }
//
//   @group(0) @binding(0)
//   var<storage, read_write> data: Data;
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main() {
//       var t: u32;
//       var t_1: u32;
//       var t_2: f32;
//
//       let t_3 = 2139095040u;
//       let t_4 = bitcast<f32>(t_3);
//       if (data.u == 7u) {
//           t = 0u;
//           t_1 = 40u;
//           data.u = ((data.u / t) << t_1);
//       }
//       t_2 = 2f;
//       data.f = ((clamp(data.f, t_2, 1f) + min(data.f, 3.40282346e38f)) + min(data.f, t_4));
//   }
