// options: relaxed auto-bind
// show: OpMemberName Offset Binding
#version 450
uniform float scale;
layout(binding = 0) uniform sampler2D image;
uniform vec3 tint;
layout(binding = 2) uniform atomic_uint drawn;
layout(location = 0) out vec3 color;
void main() { color = tint * scale; atomicCounterIncrement(drawn); }
// expect:
//   OpMemberName %gl_DefaultUniformBlock 0 "scale"
//   OpMemberName %gl_DefaultUniformBlock 1 "tint"
//   OpMemberName %gl_AtomicCounterBlock_2 0 "drawn"
//   OpMemberDecorate %gl_DefaultUniformBlock 0 Offset 0
//   OpMemberDecorate %gl_DefaultUniformBlock 1 Offset 16
//   OpDecorate %_ Binding 1
//   OpDecorate %image Binding 0
//   OpMemberDecorate %gl_AtomicCounterBlock_2 0 Offset 0
//   OpDecorate %__0 Binding 2
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_v3float %_ %int_1
//   %9 = OpLoad %v3float %5
//   %11 = OpAccessChain %_ptr_Uniform_float %_ %int_0
//   %14 = OpLoad %float %11
//   %16 = OpVectorTimesScalar %v3float %9 %14
//   OpStore %color %16
//   %18 = OpAccessChain %_ptr_Uniform_uint %__0 %int_0
//   %21 = OpAtomicIIncrement %uint %18 %uint_1 %uint_0
//   OpReturn
//   OpFunctionEnd
