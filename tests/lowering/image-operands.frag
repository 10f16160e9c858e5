// show: OpCapability
// The depth reference and the divisor are taken out of the coordinate, and operands follow their bits.
#version 450
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2DShadow depths;
layout(binding = 1) uniform sampler2D colors;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
void main() {
    c.x = textureProjOffset(depths, p, ivec2(1), 2.0);
    sparseTextureOffsetClampARB(colors, vec2(0), ivec2(1), 3.0, c, 2.0);
    c = texelFetch(colors, ivec2(1), 5);
}
// expect:
//   OpCapability Shader
//   OpCapability MinLod
//   OpCapability SparseResidency
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %v4float %p
//   %8 = OpCompositeExtract %float %5 2
//   %10 = OpVectorShuffle %v3float %5 %5 0 1 3
//   %12 = OpLoad %13 %depths
//   %15 = OpImageSampleProjDrefImplicitLod %float %12 %10 %8 Bias|ConstOffset %float_2 %17
//   %18 = OpAccessChain %_ptr_Output_float %c %int_0
//   OpStore %18 %15
//   %22 = OpLoad %23 %colors
//   %25 = OpImageSparseSampleImplicitLod %_struct_26 %22 %27 Bias|ConstOffset|MinLod %float_2 %17 %float_3
//   %29 = OpCompositeExtract %v4float %25 1
//   OpStore %c %29
//   %30 = OpCompositeExtract %int %25 0
//   %32 = OpLoad %23 %colors
//   %33 = OpImage %34 %32
//   %35 = OpImageFetch %v4float %33 %17 Lod %int_5
//   OpStore %c %35
//   OpReturn
//   OpFunctionEnd
