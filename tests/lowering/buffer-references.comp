// options: vulkan1.2
// show: OpMemoryModel AliasedPointer
// The alignment follows the offsets. A qualified reference brings the Vulkan memory model.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 32) buffer Node { Node next; float weight; vec4 values[]; };
layout(push_constant) uniform Push { Node head; };
void main() {
    coherent Node node = head.next;
    node.values[1].z = node.values[gl_LocalInvocationIndex].x + head.weight;
}
// expect:
//   OpMemoryModel PhysicalStorageBuffer64 Vulkan
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_PushConstant__ptr_PhysicalStorageBuffer_Node %_ %int_0
//   %9 = OpLoad %_ptr_PhysicalStorageBuffer_Node %5
//   %11 = OpAccessChain %_ptr_PhysicalStorageBuffer__ptr_PhysicalStorageBuffer_Node %9 %int_0
//   %node = OpLoad %_ptr_PhysicalStorageBuffer_Node %11 Aligned 32
//   %14 = OpLoad %uint %gl_LocalInvocationIndex
//   %17 = OpAccessChain %_ptr_PhysicalStorageBuffer_float %node %int_2 %14 %int_0
//   %20 = OpLoad %float %17 Aligned|MakePointerVisible|NonPrivatePointer 16 %uint_5
//   %23 = OpAccessChain %_ptr_PushConstant__ptr_PhysicalStorageBuffer_Node %_ %int_0
//   %24 = OpLoad %_ptr_PhysicalStorageBuffer_Node %23
//   %25 = OpAccessChain %_ptr_PhysicalStorageBuffer_float %24 %int_1
//   %27 = OpLoad %float %25 Aligned 8
//   %28 = OpFAdd %float %20 %27
//   %29 = OpAccessChain %_ptr_PhysicalStorageBuffer_float %node %int_2 %int_1 %int_2
//   OpStore %29 %28 Aligned|MakePointerAvailable|NonPrivatePointer 8 %uint_5
//   OpReturn
//   OpFunctionEnd
