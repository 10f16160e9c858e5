#version 450
#extension GL_EXT_control_flow_attributes : require
// Values that feed each other round a loop change together, and the last trip's old value outlives it.
#include "put.glsl"
void main() {
    uint low = U(0), high = U(1);
    for (uint trip = 0u; trip < U(9); trip++) { uint sum = low + high; low = high; high = sum; }
    put(uvec2(low, high)); // = 34 55

    ivec4 ring = ivec4(I(1), I(2), I(3), I(4));
    int a = ring.x, b = ring.y, c = ring.z;
    [[unroll]] for (int trip = 0; trip < 5; trip++) { int held = c; c = b; b = a; a = held; ring = ring.yzwx; }
    put(ivec3(a, b, c)); // = 2 3 1
    put(ring); // = 2 3 4 1

    uint power = U(1), previous;
    while (true) { previous = power; power *= 3u; if (power > 100u) break; }
    put(uvec2(previous, power)); // = 81 243
}
