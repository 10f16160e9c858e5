// options: vulkan1.2
#version 450
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap, r32ui) uniform uimage2D images[];
void count(layout(r32ui) uimage2D image) { imageAtomicAdd(image, ivec2(0), 1u); }
void main() { count(images[1]); }
// expect:
//   line 5: an image from a heap or a tile cannot be used atomically through a parameter
