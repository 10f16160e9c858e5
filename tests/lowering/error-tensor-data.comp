#version 460
#extension GL_ARM_tensors : require
layout(binding = 0) uniform tensorARM<int, 1> source;
layout(binding = 1) buffer Target { int elements[]; };
void main() { tensorReadARM(source, uint[](0), elements); }
// expect:
//   line 5: `tensorReadARM`: the data must be one of the tensor's elements, or a sized array of them
