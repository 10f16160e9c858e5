#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
// Moving and widening small types asks nothing of the device's arithmetic.
// since: vulkan1.2
// lacks: OpCapability Int8
// lacks: OpCapability Int16
// lacks: OpCapability Float16
#include "put.glsl"
layout(binding = 2) buffer Scratch { i8vec4 bytes; u16vec2 shorts; f16vec2 halves; };
void main() {
    bytes = i8vec4(ivec4(-2, 3, I(260), 0));
    put(ivec4(bytes)); // = -2 3 4 0
    shorts.y = uint16_t(uint(shorts.x) + 65538u);
    if (B(true)) halves = f16vec2(vec2(1.0, F(-2.0)));
    put(float(halves.y)); // = -2.0
}
// word 0: 0x000403fe 0x00030001 0xc0003c00
