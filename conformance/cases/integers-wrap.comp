#version 450
// Signed arithmetic wraps, so identities of the whole numbers do not hold at the ends of the range.
#include "put.glsl"
void main() {
    int lowest = I(1) << 31, highest = lowest - 1;
    put(-lowest / 4); // = -536870912
    put(highest * 2 / 2); // = -1
    put(highest + 1 < highest); // = 1
    put(lowest - 1 > 0); // = 1
    put(I(-9) / 4); // = -2
    put(I(-9) >> 2); // = -3
    put(uint(I(-9)) / 4u); // = 0x3ffffffd
    put((highest << 4) >> 4); // = -1
    put((U(1) << 20 << 20) + (uint(lowest) >> 20 >> 20)); // = 0
    put(I(-1) < 1u); // = 0
}
