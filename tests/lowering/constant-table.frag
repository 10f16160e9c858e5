// show: Private
#version 450
layout(location = 0) flat in int n;
layout(location = 0) out float color;
const float WEIGHTS[3] = float[](0.25, 0.5, 0.125);
void main() {
    float copy[3] = WEIGHTS;
    color = WEIGHTS[n] + copy[n + 1] + copy[2];
}
// expect:
//   %_ptr_Private__arr_float_uint_3 = OpTypePointer Private %_arr_float_uint_3
//   %10 = OpVariable %_ptr_Private__arr_float_uint_3 Private %22
//   %_ptr_Private_float = OpTypePointer Private %float
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %int %n
//   %8 = OpAccessChain %_ptr_Private_float %10 %5
//   %11 = OpLoad %float %8
//   %13 = OpLoad %int %n
//   %14 = OpIAdd %int %13 %int_1
//   %16 = OpAccessChain %_ptr_Private_float %10 %14
//   %17 = OpLoad %float %16
//   %18 = OpFAdd %float %11 %17
//   %19 = OpFAdd %float %18 %float_0_125
//   OpStore %color %19
//   OpReturn
//   OpFunctionEnd
