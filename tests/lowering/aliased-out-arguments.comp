// One variable for two parameters is copied for each, and converted on the way back.
#version 450
layout(binding = 0) buffer Data { float data; };
void both(inout int first, out int second, out int third) { first++; second = 2; third = 3; }
void main() {
    int n = 0;
    both(n, n, data);
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %n = OpVariable %_ptr_Function_int Function
//   %7 = OpVariable %_ptr_Function_int Function
//   %8 = OpVariable %_ptr_Function_int Function
//   %9 = OpVariable %_ptr_Function_int Function
//   OpStore %n %int_0
//   %11 = OpLoad %int %n
//   OpStore %7 %11
//   %13 = OpFunctionCall %void %both %7 %8 %9
//   %15 = OpLoad %int %7
//   OpStore %n %15
//   %16 = OpLoad %int %8
//   OpStore %n %16
//   %17 = OpLoad %int %9
//   %18 = OpConvertSToF %float %17
//   %20 = OpAccessChain %_ptr_Uniform_float %_ %int_0
//   OpStore %20 %18
//   OpReturn
//   OpFunctionEnd
//   %both = OpFunction %void None %23
//   %first = OpFunctionParameter %_ptr_Function_int
//   %second = OpFunctionParameter %_ptr_Function_int
//   %third = OpFunctionParameter %_ptr_Function_int
//   %27 = OpLabel
//   %28 = OpLoad %int %first
//   %29 = OpIAdd %int %28 %int_1
//   OpStore %first %29
//   OpStore %second %int_2
//   OpStore %third %int_3
//   OpReturn
//   OpFunctionEnd
