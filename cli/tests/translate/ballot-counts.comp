// run: --emit=webgpu --target-env=vulkan1.1 -o -
// A count sees only the bits of the subgroup's invocations, or of those up to this one.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Data { uvec4 ballot; uint all_of_them; uint up_to_here; };
void main() {
    all_of_them = subgroupBallotBitCount(ballot);
    up_to_here = subgroupBallotInclusiveBitCount(ballot);
}
// expect:
//   // Translated by shaderc-rs.
//   enable subgroups;
//   diagnostic(off, subgroup_uniformity);
//
//   struct Data {
//       ballot: vec4<u32>,
//       all_of_them: u32,
//       up_to_here: u32,
//   }
//
//   @group(0) @binding(0)
//   var<storage, read_write> data: Data;
//
//   @compute @workgroup_size(1, 1, 1)
//   fn main(@builtin(subgroup_size) gl_SubgroupSize: u32, @builtin(subgroup_invocation_id) gl_SubgroupInvocationID: u32) {
//       let t = (gl_SubgroupSize / 32u);
//       let t_1 = ((1u << (gl_SubgroupSize % 32u)) - 1u);
//       data.all_of_them = dot(countOneBits((data.ballot & vec4<u32>(select(select(0u, t_1, (0u == t)), 4294967295u, (0u < t)), select(select(0u, t_1, (1u == t)), 4294967295u, (1u < t)), select(select(0u, t_1, (2u == t)), 4294967295u, (2u < t)), select(select(0u, t_1, (3u == t)), 4294967295u, (3u < t))))), vec4(1u));
//       let t_2 = (gl_SubgroupInvocationID + 1u);
//       let t_3 = (t_2 / 32u);
//       let t_4 = ((1u << (t_2 % 32u)) - 1u);
//       data.up_to_here = dot(countOneBits((data.ballot & vec4<u32>(select(select(0u, t_4, (0u == t_3)), 4294967295u, (0u < t_3)), select(select(0u, t_4, (1u == t_3)), 4294967295u, (1u < t_3)), select(select(0u, t_4, (2u == t_3)), 4294967295u, (2u < t_3)), select(select(0u, t_4, (3u == t_3)), 4294967295u, (3u < t_3))))), vec4(1u));
//   }
