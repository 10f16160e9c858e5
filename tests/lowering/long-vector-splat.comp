// show: OpCapability
// A vector of unknown length is filled without the capability for replicated composites.
#version 450
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const int N = 5;
layout(binding = 0) buffer Data { int data; };
void main() { data = (vector<int, N>(data))[1]; }
// expect:
//   OpCapability Shader
//   OpCapability LongVectorEXT
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpVariable %_ptr_Function_26 Function
//   %7 = OpAccessChain %_ptr_StorageBuffer_int %_ %int_0
//   %11 = OpLoad %int %7
//   OpBranch %13
//   %13 = OpLabel
//   %14 = OpPhi %int %int_0 %4 %15 %16
//   %17 = OpULessThan %bool %14 %N
//   OpLoopMerge %20 %16 None
//   OpBranchConditional %17 %21 %20
//   %21 = OpLabel
//   %22 = OpAccessChain %_ptr_Function_int %5 %14
//   OpStore %22 %11
//   OpBranch %16
//   %16 = OpLabel
//   %15 = OpIAdd %int %14 %int_1
//   OpBranch %13
//   %20 = OpLabel
//   %25 = OpLoad %26 %5
//   %27 = OpCompositeExtract %int %25 1
//   %28 = OpAccessChain %_ptr_StorageBuffer_int %_ %int_0
//   OpStore %28 %27
//   OpReturn
//   OpFunctionEnd
