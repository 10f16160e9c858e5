// show: OpCapability NonUniform Depth OpTypeImage
// The mark reaches the sampled image. The first use with a shadow sampler makes a texture a depth image.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D maps[];
layout(binding = 1) uniform texture2D depths;
layout(binding = 2) uniform samplerShadow compare;
layout(location = 0) flat in int which;
layout(location = 0) out float color;
void main() {
    color = texture(sampler2DShadow(maps[nonuniformEXT(which)], compare), vec3(0));
    color = texture(sampler2DShadow(depths, compare), vec3(0));
}
// expect:
//   OpCapability Shader
//   OpCapability RuntimeDescriptorArray
//   OpCapability ShaderNonUniform
//   OpCapability SampledImageArrayNonUniformIndexing
//   OpDecorate %8 NonUniform
//   OpDecorate %9 NonUniform
//   OpDecorate %12 NonUniform
//   OpDecorate %17 NonUniform
//   OpDecorate %19 NonUniform
//   %13 = OpTypeImage %float 2D 0 0 0 1 Unknown
//   %25 = OpTypeImage %float 2D 1 0 0 1 Unknown
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %int %which
//   %8 = OpCopyObject %int %5
//   %9 = OpAccessChain %_ptr_UniformConstant_13 %maps %8
//   %12 = OpLoad %13 %9
//   %14 = OpLoad %15 %compare
//   %17 = OpSampledImage %18 %12 %14
//   %19 = OpImageSampleDrefImplicitLod %float %17 %21 %float_0
//   OpStore %color %19
//   %24 = OpLoad %25 %depths
//   %27 = OpLoad %15 %compare
//   %28 = OpSampledImage %18 %24 %27
//   %29 = OpImageSampleDrefImplicitLod %float %28 %21 %float_0
//   OpStore %color %29
//   OpReturn
//   OpFunctionEnd
