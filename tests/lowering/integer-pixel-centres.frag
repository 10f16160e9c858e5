// show: OpExecutionMode OpConstantComposite
#version 460
layout(pixel_center_integer) in vec4 gl_FragCoord;
layout(location = 0) out float color;
void main() { color = gl_FragCoord.x; }
// expect:
//   OpExecutionMode %main OriginUpperLeft
//   %9 = OpConstantComposite %v4float %float_0_5 %float_0_5 %float_0 %float_0
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %v4float %gl_FragCoord
//   %8 = OpFSub %v4float %5 %9
//   %10 = OpCompositeExtract %float %8 0
//   OpStore %color %10
//   OpReturn
//   OpFunctionEnd
