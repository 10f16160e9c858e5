#version 450
// The bit functions give the same values on constants and at run time.
#include "put.glsl"
#define CHECKS(zero) \
    put(ivec4(findMSB(zero - 1), findMSB(zero - 8), findMSB(zero + 0x80000000u), findLSB(zero))); \
    put(ivec2(bitfieldExtract(zero + 0xf0, 4, 4), bitfieldExtract(zero + 0xf0u, 4, 4))); \
    put(bitfieldInsert(zero - 1, 0, 8, 8)); put(bitfieldReverse(zero + 6u)); put(bitCount(zero - 2)); \
    put(packUnorm4x8(vec4(zero, 1.0, 0.2, 7.0))); put(packSnorm2x16(vec2(zero - 3, 1.0))); \
    put(packHalf2x16(vec2(zero + 0.5, -2.0))); put(unpackSnorm4x8(zero + 0x7f80u).xy);
void main() {
    CHECKS(0)
    // = -1 2 31 -1  -1 15  0xffff00ff 0x60000000 31  0xff33ff00 0x7fff8001 0xc0003800 -1.0 1.0
    int zero = I(0);
    CHECKS(zero)
    // = -1 2 31 -1  -1 15  0xffff00ff 0x60000000 31  0xff33ff00 0x7fff8001 0xc0003800 -1.0 1.0
}
