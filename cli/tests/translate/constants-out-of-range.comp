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
//       let t = 2139095040u;
//       let t_1 = bitcast<f32>(t);
//       if (data.u == 7u) {
//           let t_2 = 0u;
//           let t_3 = 40u;
//           data.u = ((data.u / t_2) << t_3);
//       }
//       let t_4 = 2f;
//       data.f = ((clamp(data.f, t_4, 1f) + min(data.f, 3.40282346e38f)) + min(data.f, t_1));
//   }
