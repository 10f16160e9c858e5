// options: vulkan1.2
// show: OpCapability
// One instruction needs one of three capabilities, by its group operation.
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
layout(binding = 0) buffer B { uint n; };
void main() { n = subgroupQuadSwapDiagonal(subgroupClusteredMin(n, 4)); }
// expect:
//   OpCapability Shader
//   OpCapability GroupNonUniformQuad
//   OpCapability GroupNonUniformClustered
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_StorageBuffer_uint %_ %int_0
//   %9 = OpLoad %uint %5
//   %11 = OpGroupNonUniformUMin %uint %uint_3 ClusteredReduce %9 %uint_4
//   %14 = OpGroupNonUniformQuadSwap %uint %uint_3 %11 %uint_2
//   %16 = OpAccessChain %_ptr_StorageBuffer_uint %_ %int_0
//   OpStore %16 %14
//   OpReturn
//   OpFunctionEnd
