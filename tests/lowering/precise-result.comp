// show: NoContraction
// A definition can make the result precise where its prototype does not.
#version 450
layout(binding = 0) buffer Data { float x; };
float square();
precise float square() { return x * x; }
void main() { x = square(); }
// expect:
//   OpDecorate %18 NoContraction
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpFunctionCall %float %square
//   %8 = OpAccessChain %_ptr_Uniform_float %_ %int_0
//   OpStore %8 %5
//   OpReturn
//   OpFunctionEnd
//   %square = OpFunction %float None %12
//   %13 = OpLabel
//   %14 = OpAccessChain %_ptr_Uniform_float %_ %int_0
//   %15 = OpLoad %float %14
//   %16 = OpAccessChain %_ptr_Uniform_float %_ %int_0
//   %17 = OpLoad %float %16
//   %18 = OpFMul %float %15 %17
//   OpReturnValue %18
//   OpFunctionEnd
