// show: OpTypeImage
// A function has an instance for each format that it is given.
#version 450
layout(binding = 0, r32f) uniform writeonly image2D single;
layout(binding = 1, rgba8) uniform writeonly image2D bytes;
void clear(writeonly image2D target) { imageStore(target, ivec2(0), vec4(0)); }
void main() { clear(single); clear(bytes); clear(single); }
// expect:
//   %17 = OpTypeImage %float 2D 0 0 0 2 R32f
//   %25 = OpTypeImage %float 2D 0 0 0 2 Rgba8
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpFunctionCall %void %clear %single
//   %8 = OpFunctionCall %void %clear_0 %bytes
//   %11 = OpFunctionCall %void %clear %single
//   OpReturn
//   OpFunctionEnd
//   %clear = OpFunction %void None %12
//   %target = OpFunctionParameter %_ptr_UniformConstant_17
//   %15 = OpLabel
//   %16 = OpLoad %17 %target
//   OpImageWrite %16 %18 %19
//   OpReturn
//   OpFunctionEnd
//   %clear_0 = OpFunction %void None %20
//   %target_0 = OpFunctionParameter %_ptr_UniformConstant_25
//   %23 = OpLabel
//   %24 = OpLoad %25 %target_0
//   OpImageWrite %24 %18 %19
//   OpReturn
//   OpFunctionEnd
