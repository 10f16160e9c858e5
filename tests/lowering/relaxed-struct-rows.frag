// options: relaxed auto-bind
// show: NonUniform OpTypeArray OpCapability
#version 450
#extension GL_EXT_nonuniform_qualifier : require
struct Terrain { sampler2D layers[3]; };
uniform Terrain tiles[2];
layout(location = 0) flat in int tile;
layout(location = 0) out vec4 color;
vec4 top(sampler2D layers[3]) { return texture(layers[2], vec2(0)); }
void main() { color = top(tiles[1].layers) + texture(tiles[nonuniformEXT(tile)].layers[1], vec2(0)); }
// expect:
//   OpCapability Shader
//   OpCapability ShaderNonUniform
//   OpCapability SampledImageArrayNonUniformIndexing
//   OpDecorate %13 NonUniform
//   OpDecorate %18 NonUniform
//   OpDecorate %20 NonUniform
//   OpDecorate %22 NonUniform
//   OpDecorate %24 NonUniform
//   %_arr_21_uint_6 = OpTypeArray %21 %uint_6
//   %_arr_int_uint_3 = OpTypeArray %int %uint_3
//   %_arr_Terrain_uint_2 = OpTypeArray %Terrain %uint_2
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpFunctionCall %v4float %top %tiles_layers %int_1
//   %10 = OpLoad %int %tile
//   %13 = OpCopyObject %int %10
//   %14 = OpIMul %uint %13 %uint_3
//   %17 = OpIAdd %uint %14 %int_1
//   %18 = OpAccessChain %_ptr_UniformConstant_21 %tiles_layers %17
//   %20 = OpLoad %21 %18
//   %22 = OpImageSampleImplicitLod %v4float %20 %23
//   %24 = OpFAdd %v4float %5 %22
//   OpStore %color %24
//   OpReturn
//   OpFunctionEnd
//   %top = OpFunction %v4float None %26
//   %layers = OpFunctionParameter %_ptr_UniformConstant__arr_21_uint_6
//   %29 = OpFunctionParameter %int
//   %30 = OpLabel
//   %31 = OpIMul %uint %29 %uint_3
//   %32 = OpIAdd %uint %31 %int_2
//   %34 = OpAccessChain %_ptr_UniformConstant_21 %layers %32
//   %35 = OpLoad %21 %34
//   %36 = OpImageSampleImplicitLod %v4float %35 %23
//   OpReturnValue %36
//   OpFunctionEnd
