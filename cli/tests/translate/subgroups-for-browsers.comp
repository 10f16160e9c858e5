// run: --emit=webgpu --target-env=vulkan1.1 -o -
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Data { uint total; };
void main() { total = subgroupAdd(gl_SubgroupInvocationID); }
// expect:
//   // Translated by shaderc-rs.
//   enable subgroups;
//   diagnostic(off, subgroup_uniformity);
//
//   struct Data {
//       total: u32,
//   }
//
//   @group(0) @binding(0)
//   var<storage, read_write> data: Data;
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main(@builtin(subgroup_invocation_id) gl_SubgroupInvocationID: u32) {
//       let _e1 = subgroupAdd(gl_SubgroupInvocationID);
//       data.total = _e1;
//   }
