// show: NoContraction
#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Sums { precise float total; };
layout(push_constant) uniform Arguments { Sums sums; float x; };
void main() { sums.total = x * x + 1.0; }
// expect:
//   OpDecorate %18 NoContraction
//   OpDecorate %19 NoContraction
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_PushConstant__ptr_PhysicalStorageBuffer_Sums %_ %int_0
//   %9 = OpLoad %_ptr_PhysicalStorageBuffer_Sums %5
//   %11 = OpAccessChain %_ptr_PushConstant_float %_ %int_1
//   %14 = OpLoad %float %11
//   %16 = OpAccessChain %_ptr_PushConstant_float %_ %int_1
//   %17 = OpLoad %float %16
//   %18 = OpFMul %float %14 %17
//   %19 = OpFAdd %float %18 %float_1
//   %21 = OpAccessChain %_ptr_PhysicalStorageBuffer_float %9 %int_0
//   OpStore %21 %19 Aligned 16
//   OpReturn
//   OpFunctionEnd
