#version 450
// The scalar layout puts vectors and matrices at any word.
// since: vulkan1.2
#extension GL_EXT_scalar_block_layout : require
#include "put.glsl"
struct Item { uint tag; uvec3 at; uvec3 more; };
layout(binding = 2, scalar) buffer Packed { uint first; layout(row_major) mat2x3 turn; Item items[]; } packed;
void main() {
    put(floatBitsToUint(packed.turn[U(1)])); // = 2 4 6
    Item item = packed.items[U(1)];
    put(uvec4(item.tag, item.more)); // = 14 18 19 20
    put(packed.items.length()); // = 72
    put(atomicAdd(packed.items[U(2)].at.y, 100u)); // = 23
    packed.items[U(0)] = item;
    // word 6: 6 14 15 16 17 18 19 20 14
    // word 23: 123
}
