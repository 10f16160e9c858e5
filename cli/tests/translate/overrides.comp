// run: --emit=wgsl -o -
#version 450
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const int STEP = 3;
layout(constant_id = 2) const int LENGTH = 2;
const int STRIDE = STEP * 2;
layout(binding = 0) buffer Data { int values[LENGTH]; };
void main() { values[1] = STRIDE + int(gl_WorkGroupSize.x); }
// expect:
//   // Translated by shaderc-rs.
//   struct Data {
//       values: array<i32, 2>,
//   }
//
//   @id(0) override constant: u32 = 1u;
//   @id(1) override STEP: i32 = 3i;
//
//   @group(0) @binding(0)
//   var<storage, read_write> data: Data;
//
//   @compute @workgroup_size(u32(constant), 2, 1)
//   fn main() {
//       var STEP_value: i32 = STEP;
//       var constant_value: u32 = constant;
//
//       data.values[1] = ((STEP_value * 2i) + (i32(constant_value) + 0i));
//   }
