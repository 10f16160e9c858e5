// options: opengl
#version 460
layout(binding = 0) uniform sampler2DRect heights;
void main() { gl_Position = texture(heights, vec2(3)); }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %6 %heights
//   %8 = OpImageSampleExplicitLod %v4float %5 %10 Grad %11 %11
//   %12 = OpAccessChain %_ptr_Output_v4float %_ %int_0
//   OpStore %12 %8
//   OpReturn
//   OpFunctionEnd
