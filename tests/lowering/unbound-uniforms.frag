// A descriptor may be unbound while the path that reads it is not taken.
#version 460
layout(binding = 0) uniform Material { float alpha; };
layout(location = 0) out float color;
void main() { color = gl_FrontFacing ? alpha : 1.0; }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %bool %gl_FrontFacing
//   OpSelectionMerge %8 None
//   OpBranchConditional %5 %9 %10
//   %9 = OpLabel
//   %11 = OpAccessChain %_ptr_Uniform_float %_ %int_0
//   %15 = OpLoad %float %11
//   OpBranch %8
//   %10 = OpLabel
//   OpBranch %8
//   %8 = OpLabel
//   %17 = OpPhi %float %15 %9 %float_1 %10
//   OpStore %color %17
//   OpReturn
//   OpFunctionEnd
