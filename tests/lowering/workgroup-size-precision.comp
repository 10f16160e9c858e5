// show: RelaxedPrecision
// `gl_WorkGroupSize` is `highp`, so the product is not relaxed.
#version 450
layout(local_size_x = 1024) in;
layout(binding = 0) buffer Data { mediump uint groups; uint total; };
void main() { total = groups * gl_WorkGroupSize.x; }
// expect:
//   OpDecorate %9 RelaxedPrecision
//   OpMemberDecorate %Data 0 RelaxedPrecision
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %9 = OpLoad %uint %5
//   %11 = OpIMul %uint %9 %uint_1024
//   %13 = OpAccessChain %_ptr_Uniform_uint %_ %int_1
//   OpStore %13 %11
//   OpReturn
//   OpFunctionEnd
