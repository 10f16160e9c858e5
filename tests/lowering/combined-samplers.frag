// options: combine-samplers
// show: OpVariable OpTypeSampledImage
#version 450
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler linear;
layout(location = 0) out vec4 color;
vec4 fetch(texture2D from, sampler how) { return texture(sampler2D(from, how), vec2(0)); }
void main() { color = fetch(image, linear); }
// expect:
//   %18 = OpTypeSampledImage %25
//   %image = OpVariable %_ptr_UniformConstant_18 UniformConstant
//   %color = OpVariable %_ptr_Output_v4float Output
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpFunctionCall %v4float %fetch %image %false
//   OpStore %color %5
//   OpReturn
//   OpFunctionEnd
//   %fetch = OpFunction %v4float None %11
//   %from = OpFunctionParameter %_ptr_UniformConstant_18
//   %how = OpFunctionParameter %bool
//   %16 = OpLabel
//   %17 = OpLoad %18 %from
//   %19 = OpImageSampleImplicitLod %v4float %17 %20
//   OpReturnValue %19
//   OpFunctionEnd
