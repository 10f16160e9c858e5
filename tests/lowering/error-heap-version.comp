#version 460
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap, r32ui) uniform uimage2D images[];
void main() { imageAtomicAdd(images[1], ivec2(0), 1u); }
// expect:
//   line 3: a descriptor heap needs SPIR-V 1.2: use `--target-env=vulkan1.1` or later
