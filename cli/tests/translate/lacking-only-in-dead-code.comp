// run: --emit=webgpu -o -
#version 450
layout(binding = 0) buffer Data { float value; };
float twice(float x, bool finely) { return finely ? float(double(x) * double(x)) : x * 2.0; }
void main() { value = twice(value, false); }
// expect:
//   // Translated by shaderc-rs.
//   struct Data {
//       value: f32,
//   }
//
//   @group(0) @binding(0)
//   var<storage, read_write> data: Data;
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main() {
//       data.value = (data.value * 2f);
//   }
