// options: vulkan1.2
// A specialization constant is a constant expression, and a parameter without a format takes its argument's.
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
layout(constant_id = 0) const int N = 2;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1, rgba8) uniform image2D target;
void add(image2D to, vec4 value) { imageStore(to, ivec2(0), imageLoad(to, ivec2(0)) + value); }
void main() { add(target, subgroupClusteredAdd(textureGather(picture, vec2(0), N), N)); }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %6 %picture
//   %8 = OpImageGather %v4float %5 %10 %N
//   %12 = OpGroupNonUniformFAdd %v4float %uint_3 ClusteredReduce %8 %14
//   %15 = OpFunctionCall %void %add %target %12
//   OpReturn
//   OpFunctionEnd
//   %add = OpFunction %void None %18
//   %to = OpFunctionParameter %_ptr_UniformConstant_24
//   %value = OpFunctionParameter %v4float
//   %22 = OpLabel
//   %23 = OpLoad %24 %to
//   %25 = OpImageRead %v4float %23 %26
//   %27 = OpFAdd %v4float %25 %value
//   %28 = OpLoad %24 %to
//   OpImageWrite %28 %26 %27
//   OpReturn
//   OpFunctionEnd
