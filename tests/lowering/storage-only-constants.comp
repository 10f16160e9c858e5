// show: OpCapability OpConstant
// A type that can only be stored has no constants.
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t half_value; f16vec2 pair; float whole; };
void main() { half_value = float16_t(1.5); whole = float(pair.y); }
// expect:
//   OpCapability Shader
//   OpCapability StorageBuffer16BitAccess
//   %int_0 = OpConstant %int 0
//   %float_1_5 = OpConstant %float 1.5
//   %int_2 = OpConstant %int 2
//   %int_1 = OpConstant %int 1
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpFConvert %half %float_1_5
//   %8 = OpAccessChain %_ptr_Uniform_half %_ %int_0
//   OpStore %8 %5
//   %12 = OpAccessChain %_ptr_Uniform_half %_ %int_1 %int_1
//   %14 = OpLoad %half %12
//   %15 = OpFConvert %float %14
//   %17 = OpAccessChain %_ptr_Uniform_float %_ %int_2
//   OpStore %17 %15
//   OpReturn
//   OpFunctionEnd
