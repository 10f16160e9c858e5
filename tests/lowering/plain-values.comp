// Parameters and locals that are never written again need no memory, and a whole local serves as an `out` argument.
#version 450
layout(binding = 0) buffer Data { int data; };
void split(int value, out int low, inout int high) { int mask = 255; low = value & mask; high += value; }
void main() {
    int low;
    split(data, low, data);
    data = low;
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %low = OpVariable %_ptr_Function_int Function
//   %7 = OpVariable %_ptr_Function_int Function
//   %8 = OpAccessChain %_ptr_Uniform_int %_ %int_0
//   %12 = OpLoad %int %8
//   %14 = OpAccessChain %_ptr_Uniform_int %_ %int_0
//   %15 = OpLoad %int %14
//   OpStore %7 %15
//   %16 = OpFunctionCall %void %split %12 %low %7
//   %18 = OpLoad %int %7
//   OpStore %14 %18
//   %19 = OpLoad %int %low
//   %20 = OpAccessChain %_ptr_Uniform_int %_ %int_0
//   OpStore %20 %19
//   OpReturn
//   OpFunctionEnd
//   %split = OpFunction %void None %21
//   %value = OpFunctionParameter %int
//   %low_0 = OpFunctionParameter %_ptr_Function_int
//   %high = OpFunctionParameter %_ptr_Function_int
//   %25 = OpLabel
//   %26 = OpBitwiseAnd %int %value %int_255
//   OpStore %low_0 %26
//   %28 = OpLoad %int %high
//   %29 = OpIAdd %int %28 %value
//   OpStore %high %29
//   OpReturn
//   OpFunctionEnd
