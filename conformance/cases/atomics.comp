#version 450
// An atomic returns the old value and happens once, whether or not its result is used.
#include "put.glsl"
layout(binding = 2) buffer Scratch { uint bits; int lowest; uint slot; };
shared int total;
void main() {
    total = I(5);
    put(ivec2(atomicAdd(total, 2), atomicAdd(total, 2))); // = 5 7
    put(total); // = 9
    for (uint bit = 0u; bit < 3u; bit++) atomicXor(bits, 6u);
    atomicMin(lowest, -4);
    put(atomicCompSwap(slot, 9u, 1u)); // = 2
    put(atomicCompSwap(slot, 2u, 8u)); // = 2
    atomicMax(slot, 0x80000000u);
}
// word 0: 6 -4 0x80000000
