// show: RelaxedPrecision
// A sampler's precision is that of the result. The coordinate and the depth reference keep their own.
#version 460
layout(binding = 0) uniform lowp sampler2DShadow shadows;
layout(location = 0) in vec4 position;
layout(location = 0) out float light;
void main() { light = textureProj(shadows, position); }
// expect:
//   OpDecorate %12 RelaxedPrecision
//   OpDecorate %15 RelaxedPrecision
//   OpDecorate %shadows RelaxedPrecision
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %v4float %position
//   %8 = OpCompositeExtract %float %5 2
//   %10 = OpVectorShuffle %v3float %5 %5 0 1 3
//   %12 = OpLoad %13 %shadows
//   %15 = OpImageSampleProjDrefImplicitLod %float %12 %10 %8
//   OpStore %light %15
//   OpReturn
//   OpFunctionEnd
