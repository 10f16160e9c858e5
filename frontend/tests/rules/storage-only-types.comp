#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer B { float16_t h; f16vec2 pair; uint16_t s; };
void main() {
    h = float16_t(float(pair.x) + float(uint(s)));
    pair = f16vec2(vec2(pair).yx);
    float16_t local; // error: 16-bit floats
    h + h; // error: 16-bit floats
    s++; // error: 16-bit integers
    uint8_t(1); // error: cannot find the function `uint8_t`
}
