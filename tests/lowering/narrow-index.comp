// An index is read as signed, so 200 in eight bits must be widened first.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { uint8_t which; int table[256]; };
void main() { table[which] = 1; }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_uchar %_ %int_0
//   %9 = OpLoad %uchar %5
//   %11 = OpUConvert %uint %9
//   %13 = OpAccessChain %_ptr_Uniform_int %_ %int_1 %11
//   OpStore %13 %int_1
//   OpReturn
//   OpFunctionEnd
