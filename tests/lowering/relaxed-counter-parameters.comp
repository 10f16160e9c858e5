// options: relaxed
// show: OpCapability
#version 450
layout(binding = 0) uniform atomic_uint total;
layout(binding = 1) uniform atomic_uint spare;
layout(binding = 1) uniform atomic_uint bins[2][4];
uint count(atomic_uint counter) { return atomicCounterIncrement(counter); }
void count_in(atomic_uint row[4], uint bin) { count(row[bin]); }
void main() { count_in(bins[1], count(total)); }
// expect:
//   OpCapability Shader
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpFunctionCall %uint %count %int_0
//   %9 = OpFunctionCall %void %count_in %int_1 %5 %int_1
//   OpReturn
//   OpFunctionEnd
//   %count = OpFunction %uint None %12
//   %13 = OpFunctionParameter %int
//   %15 = OpLabel
//   %16 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %19 = OpAtomicIIncrement %uint %16 %uint_1 %uint_0
//   OpReturnValue %19
//   OpFunctionEnd
//   %count_in = OpFunction %void None %22
//   %23 = OpFunctionParameter %int
//   %bin = OpFunctionParameter %uint
//   %25 = OpFunctionParameter %int
//   %26 = OpLabel
//   %27 = OpFunctionCall %uint %count_0 %int_1 %25 %bin
//   OpReturn
//   OpFunctionEnd
//   %count_0 = OpFunction %uint None %29
//   %30 = OpFunctionParameter %int
//   %31 = OpFunctionParameter %int
//   %32 = OpFunctionParameter %uint
//   %33 = OpLabel
//   %34 = OpAccessChain %_ptr_Uniform_uint %__0 %int_1 %31 %32
//   %36 = OpAtomicIIncrement %uint %34 %uint_1 %uint_0
//   OpReturnValue %36
//   OpFunctionEnd
