// Vulkan searches only 32 bits at a time.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer B { int64_t n; };
void main() { n = findLSB(n); }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_long %_ %int_0
//   %9 = OpLoad %long %5
//   %11 = OpShiftRightLogical %long %9 %uint_32
//   %13 = OpUConvert %uint %9
//   %15 = OpUConvert %uint %11
//   %16 = OpExtInst %uint %17 FindILsb %13
//   %18 = OpExtInst %uint %17 FindILsb %15
//   %19 = OpBitwiseOr %uint %18 %uint_32
//   %20 = OpExtInst %uint %17 UMin %16 %19
//   %21 = OpSConvert %long %20
//   %22 = OpAccessChain %_ptr_Uniform_long %_ %int_0
//   OpStore %22 %21
//   OpReturn
//   OpFunctionEnd
