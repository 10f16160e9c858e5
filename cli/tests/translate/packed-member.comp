// run: --emit=wgsl -o -
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0, scalar) buffer Data { float a; vec3 b; };
void main() { b = vec3(a); }
// expect:
//   // Translated by shaderc-rs.
//   @group(0) @binding(0)
//   var<storage, read_write> data: array<u32, 4>;
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main() {
//       let t = vec3(bitcast<f32>(data[0]));
//       data[1] = bitcast<u32>(t.x);
//       data[2] = bitcast<u32>(t.y);
//       data[3] = bitcast<u32>(t.z);
//   }
