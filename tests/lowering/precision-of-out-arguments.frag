// show: RelaxedPrecision
// The callee must not compute in the caller's `mediump` variable.
#version 460
layout(location = 0) out float color;
void square(inout highp float x) { x *= x; }
void main() {
    mediump float y = 3.0;
    square(y);
    color = y;
}
// expect:
//   OpDecorate %y RelaxedPrecision
//   OpDecorate %14 RelaxedPrecision
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %y = OpVariable %_ptr_Function_float Function
//   %7 = OpVariable %_ptr_Function_float Function
//   OpStore %y %float_3
//   %9 = OpLoad %float %y
//   OpStore %7 %9
//   %11 = OpFunctionCall %void %square %7
//   %13 = OpLoad %float %7
//   OpStore %y %13
//   %14 = OpLoad %float %y
//   OpStore %color %14
//   OpReturn
//   OpFunctionEnd
//   %square = OpFunction %void None %16
//   %x = OpFunctionParameter %_ptr_Function_float
//   %18 = OpLabel
//   %19 = OpLoad %float %x
//   %20 = OpLoad %float %x
//   %21 = OpFMul %float %20 %19
//   OpStore %x %21
//   OpReturn
//   OpFunctionEnd
