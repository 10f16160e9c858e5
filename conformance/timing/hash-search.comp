#version 450
#extension GL_EXT_control_flow_attributes : require
// Probes a table with a mixed hash, and returns from inside the loop.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Table { uint table[]; };
layout(binding = 2) writeonly buffer Found { uint found[]; };
const uint ROTATIONS[4] = uint[](7, 9, 13, 18);

uint scramble(uint x) {
    for (uint i = 0; i < 4; i++) x = (x << ROTATIONS[i] | x >> (32 - ROTATIONS[i])) * 2654435761u + i;
    return x;
}

uint probe(uint key) {
    for (uint tries = 0; tries < 16; tries++) {
        key = scramble(key);
        uint entry = table[key % 65536];
        if ((entry >> 14) % 8 == key % 8) return tries;
        if (entry == 0) break;
    }
    return 16;
}

void main() {
    uint total = 0;
    for (uint i = 0; i < 16; i++) total += probe(gl_GlobalInvocationID.x * 16 + i);
    found[gl_GlobalInvocationID.x] = total;
}
