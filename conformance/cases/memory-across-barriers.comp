#version 450
// What another invocation or another index may have written is read again.
#include "put.glsl"
layout(local_size_x = 16) in;
layout(binding = 2) buffer Scratch { uint cell[]; };
shared uint sums[16];
void meet() { memoryBarrierShared(); barrier(); }
void main() {
    uint id = gl_LocalInvocationID.x;
    sums[id] = id + 1u;
    meet();
    uint lastAtFirst = sums[15];
    for (uint reach = 1u; reach < 16u; reach *= 2u) {
        uint other = id >= reach ? sums[id - reach] : 0u;
        meet();
        sums[id] += other;
        meet();
    }
    if (id != 0u) return;
    put(uvec3(lastAtFirst, sums[15], sums[9])); // = 16 136 55
    uint before = cell[5];
    cell[U(5)] = 50u;
    put(uvec2(before, cell[5])); // = 5 50
    cell[6] = 1u;
    put(cell[U(6)]); // = 1
    cell[6] = 2u;
    atomicAdd(cell[6], 3u);
    put(cell[6]); // = 5
}
