// options: vulkan1.2
// show: BuiltIn OpDecorateId OpMemberDecorateIdEXT OpConstantSizeOfEXT OpSpecConstantOp
#version 450
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(push_constant) uniform Push { uint start; };
struct Material { texture2D albedo; buffer { vec4 last; } history; };
layout(heap_offset = start) resourceheap Materials { uint count; Material materials[]; } heap;
samplerheap Samplers { sampler nearest; };
layout(location = 0) in vec2 uv;
void main() { heap.materials[1].history.last = texture(sampler2D(heap.materials[heap.count].albedo, nearest), uv); }
// expect:
//   OpDecorate %gl_ResourceHeapEXT BuiltIn ResourceHeapEXT
//   OpMemberDecorateIdEXT %Material 0 OffsetIdEXT %uint_0
//   OpMemberDecorateIdEXT %Material 1 OffsetIdEXT %63
//   OpDecorateId %_runtimearr_Material ArrayStrideIdEXT %71
//   OpMemberDecorateIdEXT %Materials 0 OffsetIdEXT %uint_0
//   OpMemberDecorateIdEXT %Materials 1 OffsetIdEXT %76
//   OpDecorate %gl_SamplerHeapEXT BuiltIn SamplerHeapEXT
//   OpMemberDecorateIdEXT %Samplers 0 OffsetIdEXT %uint_0
//   %56 = OpConstantSizeOfEXT %uint %36
//   %57 = OpSpecConstantOp %uint IAdd %uint_0 %56
//   %58 = OpConstantSizeOfEXT %uint %51
//   %59 = OpSpecConstantOp %uint IAdd %57 %58
//   %61 = OpSpecConstantOp %uint ISub %59 %uint_1
//   %62 = OpSpecConstantOp %uint UDiv %61 %58
//   %63 = OpSpecConstantOp %uint IMul %62 %58
//   %64 = OpSpecConstantOp %uint IAdd %63 %58
//   %66 = OpSpecConstantOp %bool UGreaterThan %56 %58
//   %67 = OpSpecConstantOp %uint Select %66 %56 %58
//   %68 = OpSpecConstantOp %uint IAdd %64 %67
//   %69 = OpSpecConstantOp %uint ISub %68 %uint_1
//   %70 = OpSpecConstantOp %uint UDiv %69 %67
//   %71 = OpSpecConstantOp %uint IMul %70 %67
//   %73 = OpSpecConstantOp %uint IAdd %uint_4 %67
//   %74 = OpSpecConstantOp %uint ISub %73 %uint_1
//   %75 = OpSpecConstantOp %uint UDiv %74 %67
//   %76 = OpSpecConstantOp %uint IMul %75 %67
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_PushConstant_uint %_ %int_0
//   %9 = OpLoad %uint %5
//   %11 = OpUntypedAccessChainKHR %_ptr_UniformConstant %_runtimearr_uchar %gl_ResourceHeapEXT %9
//   %15 = OpUntypedAccessChainKHR %_ptr_UniformConstant %Materials %11 %int_1 %int_1 %int_1
//   %18 = OpBufferPointerEXT %_ptr_StorageBuffer___0 %15
//   %20 = OpAccessChain %_ptr_PushConstant_uint %_ %int_0
//   %21 = OpLoad %uint %20
//   %22 = OpUntypedAccessChainKHR %_ptr_UniformConstant %_runtimearr_uchar %gl_ResourceHeapEXT %21
//   %23 = OpAccessChain %_ptr_PushConstant_uint %_ %int_0
//   %24 = OpLoad %uint %23
//   %25 = OpUntypedAccessChainKHR %_ptr_UniformConstant %_runtimearr_uchar %gl_ResourceHeapEXT %24
//   %26 = OpUntypedAccessChainKHR %_ptr_UniformConstant %Materials %25 %int_0
//   %27 = OpLoad %uint %26
//   %28 = OpUntypedAccessChainKHR %_ptr_UniformConstant %Materials %22 %int_1 %27 %int_0
//   %29 = OpUntypedAccessChainKHR %_ptr_UniformConstant %Samplers %gl_SamplerHeapEXT %int_0
//   %32 = OpLoad %v2float %uv
//   %35 = OpLoad %36 %28
//   %37 = OpLoad %38 %29
//   %39 = OpSampledImage %40 %35 %37
//   %41 = OpImageSampleImplicitLod %v4float %39 %32
//   %43 = OpAccessChain %_ptr_StorageBuffer_v4float %18 %int_0
//   OpStore %43 %41
//   OpReturn
//   OpFunctionEnd
