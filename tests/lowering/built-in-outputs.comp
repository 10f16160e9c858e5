// The high part comes first in GLSL, and an exponent is converted to its argument's type.
#version 450
layout(binding = 0) buffer B { uint high, low; float x, exponent; };
void main() {
    umulExtended(high, low, high, low);
    x = frexp(x, exponent);
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %9 = OpLoad %uint %5
//   %11 = OpAccessChain %_ptr_Uniform_uint %_ %int_1
//   %13 = OpLoad %uint %11
//   %14 = OpUMulExtended %_struct_15 %9 %13
//   %16 = OpCompositeExtract %uint %14 0
//   %17 = OpCompositeExtract %uint %14 1
//   %18 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   OpStore %18 %17
//   %19 = OpAccessChain %_ptr_Uniform_uint %_ %int_1
//   OpStore %19 %16
//   %20 = OpAccessChain %_ptr_Uniform_float %_ %int_2
//   %23 = OpLoad %float %20
//   %25 = OpExtInst %_struct_26 %27 FrexpStruct %23
//   %28 = OpCompositeExtract %int %25 1
//   %30 = OpConvertSToF %float %28
//   %31 = OpAccessChain %_ptr_Uniform_float %_ %int_3
//   OpStore %31 %30
//   %33 = OpCompositeExtract %float %25 0
//   %34 = OpAccessChain %_ptr_Uniform_float %_ %int_2
//   OpStore %34 %33
//   OpReturn
//   OpFunctionEnd
