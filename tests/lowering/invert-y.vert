// options: invert-y
// show: OpConstantComposite
// The shader reads back what it wrote, whatever part that was.
#version 450
layout(location = 0) in vec4 position;
void main() { gl_Position = position; gl_Position.y += 1.0; }
// expect:
//   %13 = OpConstantComposite %v4float %float_1 %float_n1 %float_1 %float_1
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %v4float %position
//   %8 = OpAccessChain %_ptr_Output_v4float %_ %int_0
//   %12 = OpFMul %v4float %5 %13
//   OpStore %8 %12
//   %14 = OpAccessChain %_ptr_Output_float %_ %int_0 %int_1
//   %17 = OpLoad %float %14
//   %19 = OpFMul %float %17 %float_n1
//   %21 = OpFAdd %float %19 %float_1
//   %23 = OpFMul %float %21 %float_n1
//   OpStore %14 %23
//   OpReturn
//   OpFunctionEnd
