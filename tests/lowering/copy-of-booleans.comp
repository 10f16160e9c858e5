// Any number but zero is true in a block, and a copy writes it as 1.
#version 450
layout(binding = 0) buffer Data { bool from[1], to[1]; };
void main() { to = from; }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform__arr_uint_uint_1 %_ %int_0
//   %9 = OpLoad %_arr_uint_uint_1 %5
//   %11 = OpCompositeExtract %uint %9 0
//   %13 = OpINotEqual %bool %11 %uint_0
//   %16 = OpCompositeConstruct %_arr_bool_uint_1 %13
//   %18 = OpAccessChain %_ptr_Uniform__arr_uint_uint_1 %_ %int_1
//   %20 = OpCompositeExtract %bool %16 0
//   %21 = OpSelect %uint %20 %uint_1 %uint_0
//   %23 = OpCompositeConstruct %_arr_uint_uint_1 %21
//   OpStore %18 %23
//   OpReturn
//   OpFunctionEnd
