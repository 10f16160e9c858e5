// The implicit level is 0, so a bias is the level.
#version 450
layout(binding = 0) uniform sampler2D colors;
layout(binding = 1) buffer B { vec4 c; };
void main() { c = texture(colors, vec2(0)) + texture(colors, vec2(0), 2.0); }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %6 %colors
//   %8 = OpImageSampleExplicitLod %v4float %5 %10 Lod %float_0
//   %12 = OpLoad %6 %colors
//   %13 = OpImageSampleExplicitLod %v4float %12 %10 Lod %float_2
//   %15 = OpFAdd %v4float %8 %13
//   %16 = OpAccessChain %_ptr_Uniform_v4float %_ %int_0
//   OpStore %16 %15
//   OpReturn
//   OpFunctionEnd
