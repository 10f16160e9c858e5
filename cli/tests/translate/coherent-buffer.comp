// run: --emit=wgsl -o -
#version 450
layout(binding = 0) coherent buffer Data { uint ready; float value; };
void main() { value += float(ready); }
// expect:
//   // Translated by shaderc-rs.
//   @group(0) @binding(0)
//   var<storage, read_write> data: array<atomic<u32>, 2>;
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main() {
//       atomicStore((&data[1]), bitcast<u32>((bitcast<f32>(atomicLoad((&data[1]))) + f32(atomicLoad((&data[0]))))));
//   }
