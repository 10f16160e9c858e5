#version 310 es
// show: RelaxedPrecision
// Only the call is relaxed, and not the copies of its argument.
layout(location = 0) out highp vec2 color;
mediump float bump(inout highp float x) { x += 1.0; return 0.5; }
void main() { bump(color.x); }
// expect:
//   OpDecorate %13 RelaxedPrecision
//   OpDecorate %bump RelaxedPrecision
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpVariable %_ptr_Function_float Function
//   %7 = OpAccessChain %_ptr_Output_float %color %int_0
//   %11 = OpLoad %float %7
//   OpStore %5 %11
//   %13 = OpFunctionCall %float %bump %5
//   %15 = OpLoad %float %5
//   OpStore %7 %15
//   OpReturn
//   OpFunctionEnd
//   %bump = OpFunction %float None %16
//   %x = OpFunctionParameter %_ptr_Function_float
//   %18 = OpLabel
//   %19 = OpLoad %float %x
//   %20 = OpFAdd %float %19 %float_1
//   OpStore %x %20
//   OpReturnValue %float_0_5
//   OpFunctionEnd
