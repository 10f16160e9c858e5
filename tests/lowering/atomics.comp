// options: vulkan1.2
// show: OpCapability
// A comparison's operands change places, and under the memory model the widest scope is the queue family.
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer B { int n; };
layout(binding = 1, r32ui) uniform uimage2D counts;
void main() {
    atomicCompSwap(n, 7, 8);
    imageAtomicMin(counts, ivec2(0), 9u);
    atomicStore(n, 9, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}
// expect:
//   OpCapability Shader
//   OpCapability VulkanMemoryModel
//   OpCapability VulkanMemoryModelDeviceScope
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_StorageBuffer_int %_ %int_0
//   %9 = OpAtomicCompareExchange %int %5 %uint_5 %uint_0 %uint_0 %int_8 %int_7
//   %15 = OpImageTexelPointer %_ptr_Image_uint %counts %18 %uint_0
//   %19 = OpAtomicUMin %uint %15 %uint_5 %uint_0 %uint_9
//   %22 = OpAccessChain %_ptr_StorageBuffer_int %_ %int_0
//   OpAtomicStore %22 %uint_1 %uint_8260 %int_9
//   OpReturn
//   OpFunctionEnd
