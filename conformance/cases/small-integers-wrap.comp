#version 450
// Integers of 8 and 16 bits wrap, extend and regroup at their own width.
// since: vulkan1.2
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "put.glsl"
layout(binding = 2) buffer Packed { uint8_t bytes[6]; int16_t shorts[3]; } small;
void main() {
    put(uint(uint8_t(U(200)) + uint8_t(U(100)))); // = 44
    put(int(int8_t(I(127)) + int8_t(I(1)))); // = -128
    put(int(int16_t(I(-6)) >> 1)); // = -3
    put(uint(uint16_t(int16_t(I(-6))) >> 1)); // = 32765
    put(uint(~uint8_t(U(1)))); // = 254
    put(pack32(u8vec4(U(1), U(2), U(3), U(255)))); // = 0xff030201
    put(ivec2(unpack16(I(-65535)))); // = 1 -1
    put(uint(small.bytes[U(4)])); // = 1
    put(int(small.shorts[U(1)])); // = 2
    small.bytes[U(1)] = uint8_t(U(7));
    small.shorts[U(0)] = int16_t(I(-2));
    // word 0: 0x700 0xfffe0001 2
}
