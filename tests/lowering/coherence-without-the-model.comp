// show: Coherent OpMemoryModel
// code: no
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(binding = 0) devicecoherent buffer Flags { uint flag; };
layout(buffer_reference) buffer Counter { uint count; };
layout(push_constant) uniform Arguments { Counter counter; };
void main() {
    coherent Counter mine = counter;
    mine.count = flag;
}
// expect:
//   OpMemoryModel PhysicalStorageBuffer64 GLSL450
//   OpMemberDecorate %Flags 0 Coherent
//   OpDecorate %_ Coherent
//   OpMemberDecorate %Counter 0 Coherent
