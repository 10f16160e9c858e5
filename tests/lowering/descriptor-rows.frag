// show: OpTypeArray OpTypeRuntimeArray
// Vulkan has arrays of descriptors in one dimension. A row is passed as the whole array and its number.
#version 460
layout(binding = 0) uniform sampler2D maps[2][3];
layout(binding = 1) uniform Tint { vec4 color; } tints[4][5];
layout(location = 0) flat in int i;
layout(location = 0) out vec4 color;
vec4 last(sampler2D row[3]) { return texelFetch(row[2], ivec2(0), 0); }
void main() { color = last(maps[i]) * tints[3][1].color; }
// expect:
//   %_arr_33_uint_6 = OpTypeArray %33 %uint_6
//   %_arr_Tint_uint_20 = OpTypeArray %Tint %uint_20
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %int %i
//   %8 = OpFunctionCall %v4float %last %maps %5
//   %12 = OpAccessChain %_ptr_Uniform_v4float %tints %uint_16 %int_0
//   %17 = OpLoad %v4float %12
//   %18 = OpFMul %v4float %8 %17
//   OpStore %color %18
//   OpReturn
//   OpFunctionEnd
//   %last = OpFunction %v4float None %20
//   %row = OpFunctionParameter %_ptr_UniformConstant__arr_33_uint_6
//   %23 = OpFunctionParameter %int
//   %24 = OpLabel
//   %25 = OpIMul %uint %23 %uint_3
//   %28 = OpIAdd %uint %25 %int_2
//   %30 = OpAccessChain %_ptr_UniformConstant_33 %row %28
//   %32 = OpLoad %33 %30
//   %34 = OpImage %35 %32
//   %36 = OpImageFetch %v4float %34 %37 Lod %int_0
//   OpReturnValue %36
//   OpFunctionEnd
