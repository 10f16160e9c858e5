#version 450
// A swizzle can be assigned to, indexed and passed as an out argument.
#include "put.glsl"
layout(binding = 2) buffer Scratch { uvec4 stored; };
void split(int value, out ivec2 digits) { digits = ivec2(value / 10, value % 10); }
void main() {
    ivec4 v = ivec4(I(0));
    split(I(47), v.wx);
    v.wzy.yz -= ivec2(1, 2);
    v.zyx[I(2)] *= 2;
    put(v); // = 14 -2 -1 4
    uvec4 halves = uvec4(9u);
    umulExtended(uvec2(U(3), 0x80000000u), uvec2(0xffffffffu, 6u), halves.wy, halves.xz);
    put(halves); // = 0xfffffffd 3 0 2
    ivec3 powers = ivec3(-1);
    put(frexp(vec2(F(12.0), 0.25), powers.zx)); // = 0.75 0.5
    put(powers); // = -1 -1 4
    stored.wy += uvec2(10u, 20u);
    put(I(3).xxx.y); // = 3
}
// word 0: 0 21 2 13
