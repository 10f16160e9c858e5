// options: vulkan1.2
// show: OpCapability BuiltIn OpDecorateId OpConstantSizeOfEXT
#version 450
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap, r32ui) uniform uimage2D images[];
layout(descriptor_heap, descriptor_stride = 64) buffer Data { uint count; } buffers[];
void main() { buffers[2].count = imageAtomicAdd(images[gl_WorkGroupID.x], ivec2(0), 1u); }
// expect:
//   OpCapability Shader
//   OpCapability UntypedPointersKHR
//   OpCapability DescriptorHeapEXT
//   OpDecorate %gl_ResourceHeapEXT BuiltIn ResourceHeapEXT
//   OpDecorateId %_arr_33_uint_3 ArrayStrideIdEXT %uint_64
//   OpDecorateId %_runtimearr_21 ArrayStrideIdEXT %36
//   OpDecorate %gl_WorkGroupID BuiltIn WorkgroupId
//   %36 = OpConstantSizeOfEXT %uint %21
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpUntypedAccessChainKHR %_ptr_UniformConstant %_arr_33_uint_3 %gl_ResourceHeapEXT %int_2
//   %10 = OpBufferPointerEXT %_ptr_StorageBuffer_Data %5
//   %12 = OpLoad %v3uint %gl_WorkGroupID
//   %15 = OpCompositeExtract %uint %12 0
//   %17 = OpUntypedAccessChainKHR %_ptr_UniformConstant %_runtimearr_21 %gl_ResourceHeapEXT %15
//   %19 = OpUntypedImageTexelPointerEXT %_ptr_Image %21 %17 %22 %uint_0
//   %24 = OpAtomicIAdd %uint %19 %uint_1 %uint_0 %uint_1
//   %26 = OpAccessChain %_ptr_StorageBuffer_uint %10 %int_0
//   OpStore %26 %24
//   OpReturn
//   OpFunctionEnd
