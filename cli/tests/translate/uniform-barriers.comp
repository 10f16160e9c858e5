// run: --emit=wgsl -o -
// The built-in reaches `rounds` as an argument, and the shared bound is loaded uniformly.
#version 450
layout(local_size_x = 4) in;
shared uint extra;
uint rounds() { return gl_WorkGroupID.x; }
void main() {
    if (gl_LocalInvocationIndex == 0u) extra = 2u;
    barrier();
    uint last = rounds() + extra;
    for (uint round = 0u; round < last; ++round) barrier();
}
// expect:
//   // Translated by shaderc-rs.
//   var<workgroup> extra: u32;
//
//   fn rounds(gl_WorkGroupID_1: vec3<u32>) -> u32 {
//       return gl_WorkGroupID_1.x;
//   }
//
//   @compute @workgroup_size(4, 1, 1)
//   fn main(@builtin(workgroup_id) gl_WorkGroupID: vec3<u32>, @builtin(local_invocation_index) gl_LocalInvocationIndex: u32) {
//       var round_: u32;
//
//       if (gl_LocalInvocationIndex == 0u) {
//           extra = 2u;
//       }
//       workgroupBarrier();
//       let _e6 = rounds(gl_WorkGroupID);
//       let _e9 = workgroupUniformLoad((&extra));
//       let last = (_e6 + _e9);
//       round_ = 0u;
//       loop {
//           if (round_ >= last) {
//               break;
//           }
//           workgroupBarrier();
//           continuing {
//               round_ = (round_ + 1u);
//           }
//       }
//   }
