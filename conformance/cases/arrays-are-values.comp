#version 450
// A copy of an array keeps its contents when the source changes, however it is indexed.
#include "put.glsl"
layout(binding = 2) buffer Scratch { int stored[2][3]; };
const int PRIMES[] = { 2, 3, 5, 7 };
int[2] around(int middle) { return int[](middle - 1, middle + 1); }
void main() {
    int copy[2][3] = stored;
    stored[1][I(1)] = -1;
    put(copy[I(1)][1]); // = 4
    int table[4] = PRIMES;
    if (B(true)) table[I(2)] = 0;
    put(ivec2(table[I(2)], PRIMES[I(2)])); // = 0 5
    put(around(I(10))[I(1)]); // = 11
    put((B(false) ? copy[0] : stored[1])[I(1)]); // = -1
    put(bvec2(copy[0] == stored[0], copy == stored)); // = 1 0
    stored[0] = int[](stored[0][2], stored[0][0], stored[0][1]);
}
// word 0: 2 0 1 3 -1 5
