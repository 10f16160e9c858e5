// show: OpCapability OpTypeImage
// Vulkan samples at 32 bits.
#version 460
#extension GL_AMD_gpu_shader_half_float : require
#extension GL_AMD_gpu_shader_half_float_fetch : require
layout(binding = 0) uniform f16sampler2D map;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(texture(map, f16vec2(uv))); }
// expect:
//   OpCapability Shader
//   OpCapability Float16
//   %25 = OpTypeImage %float 2D 0 0 0 1 Unknown
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %v2float %uv
//   %8 = OpFConvert %v2half %5
//   %10 = OpFConvert %v2float %8
//   %11 = OpLoad %12 %map
//   %14 = OpImageSampleImplicitLod %v4float %11 %10
//   %16 = OpFConvert %v4half %14
//   %18 = OpFConvert %v4float %16
//   OpStore %color %18
//   OpReturn
//   OpFunctionEnd
