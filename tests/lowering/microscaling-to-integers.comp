#version 460
#extension GL_EXT_float_ue8m0 : require
floatue8m0_t scale;
int whole;
void main() { whole = int(scale); }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %fp8 %scale
//   %8 = OpFConvert %float %5
//   %10 = OpConvertFToS %int %8
//   OpStore %whole %10
//   OpReturn
//   OpFunctionEnd
