// options: vulkan1.2
// The widest qualifier counts, a scope that the stage lacks is widened, and `volatile` reaches every atomic.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) buffer Data { volatile devicecoherent uint wide; workgroupcoherent uint narrow; };
void main() {
    wide = narrow;
    atomicAdd(wide, 1u, gl_ScopeWorkgroup, 0, 0);
    atomicCompSwap(narrow, 0u, 1u, gl_ScopeSubgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire,
        gl_StorageSemanticsImage, gl_SemanticsAcquire);
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_StorageBuffer_uint %_ %int_1
//   %9 = OpLoad %uint %5 MakePointerVisible|NonPrivatePointer %uint_5
//   %12 = OpAccessChain %_ptr_StorageBuffer_uint %_ %int_0
//   OpStore %12 %9 Volatile|MakePointerAvailable|NonPrivatePointer %uint_1
//   %15 = OpAccessChain %_ptr_StorageBuffer_uint %_ %int_0
//   %16 = OpAtomicIAdd %uint %15 %uint_5 %uint_32768 %uint_1
//   %18 = OpAccessChain %_ptr_StorageBuffer_uint %_ %int_1
//   %19 = OpAtomicCompareExchange %uint %18 %uint_3 %uint_2114 %uint_2050 %uint_1 %uint_0
//   OpReturn
//   OpFunctionEnd
