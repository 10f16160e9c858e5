// show: OpSpecConstantOp OpSpecConstantComposite BuiltIn SpecId
// code: no
// Before SPIR-V 1.4 a specialization constant has no UConvert, and it never has Bitcast.
#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x_id = 1) in;
layout(constant_id = 0) const int N = 2;
layout(binding = 0) buffer Data { uint64_t wide; ivec2 pair; };
void main() { wide = uint64_t(uint(N)); pair = N > 1 ? ivec2(N, 1) : ivec2(0); }
// expect:
//   OpDecorate %_ SpecId 1
//   OpDecorate %gl_WorkGroupSize BuiltIn WorkgroupSize
//   OpDecorate %N SpecId 0
//   %gl_WorkGroupSize = OpSpecConstantComposite %v3uint %_ %uint_1 %uint_1
//   %26 = OpSpecConstantOp %uint IAdd %N %uint_0
//   %24 = OpSpecConstantOp %ulong SConvert %26
//   %9 = OpSpecConstantOp %ulong BitwiseAnd %24 %ulong_4294967295
//   %18 = OpSpecConstantOp %bool SGreaterThan %N %int_1
//   %16 = OpSpecConstantComposite %v2int %N %int_1
//   %15 = OpSpecConstantComposite %v2bool %18 %18
//   %13 = OpSpecConstantOp %v2int Select %15 %16 %17
