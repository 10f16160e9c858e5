// show: OpCapability NonUniform
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D maps[8];
layout(binding = 1) buffer Slot { vec4 value; } slots[8];
layout(location = 0) flat in int start;
void main() {
    nonuniformEXT int next = start;
    slots[--next].value = texture(maps[next++], vec2(0));
}
// expect:
//   OpCapability Shader
//   OpCapability ShaderNonUniform
//   OpCapability StorageBufferArrayNonUniformIndexing
//   OpCapability SampledImageArrayNonUniformIndexing
//   OpDecorate %10 NonUniform
//   OpDecorate %13 NonUniform
//   OpDecorate %15 NonUniform
//   OpDecorate %18 NonUniform
//   OpDecorate %20 NonUniform
//   OpDecorate %23 NonUniform
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %next = OpVariable %_ptr_Function_int Function
//   %7 = OpLoad %int %start
//   OpStore %next %7
//   %10 = OpLoad %int %next
//   %11 = OpISub %int %10 %int_1
//   OpStore %next %11
//   %13 = OpLoad %int %next
//   %14 = OpIAdd %int %13 %int_1
//   OpStore %next %14
//   %15 = OpAccessChain %_ptr_UniformConstant_19 %maps %13
//   %18 = OpLoad %19 %15
//   %20 = OpImageSampleImplicitLod %v4float %18 %22
//   %23 = OpAccessChain %_ptr_Uniform_v4float %slots %11 %int_0
//   OpStore %23 %20
//   OpReturn
//   OpFunctionEnd
