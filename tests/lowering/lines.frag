// options: -g
// show: OpString
#version 450
layout(location = 0) out float color;
void main() {
    color = 1.0;
#line 40 "generated.glsl"
    color += \
        2.0;
}
// expect:
//   %2 = OpString "lines.frag"
//   %8 = OpString "generated.glsl"
//   %main = OpFunction %void None %4
//   %5 = OpLabel
//   OpLine %2 6 0
//   OpStore %color %float_1
//   OpLine %8 40 0
//   %9 = OpLoad %float %color
//   %11 = OpFAdd %float %9 %float_2
//   OpStore %color %11
//   OpReturn
//   OpFunctionEnd
