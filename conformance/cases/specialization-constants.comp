#version 450
// Sizes, expressions and branches follow the values that the pipeline gives, not the defaults.
// specialize 0: 5
// specialize 1: 1
// specialize 2: -3
#include "put.glsl"
layout(constant_id = 0) const int COUNT = 2;
layout(constant_id = 1) const bool LOUD = false;
layout(constant_id = 2) const int SHIFT = 0;
layout(constant_id = 3) const float GAIN = 0.5;
const int PADDED = (COUNT + 3) & ~3;
const ivec2 BOTH = ivec2(COUNT, SHIFT).yx * 2;
const uint CHOSEN = LOUD && COUNT > 4 ? uint(COUNT) : 0u;
void main() {
    int squares[PADDED];
    for (int i = 0; i < squares.length(); i++) squares[i] = i * i;
    put(ivec2(squares.length(), squares[I(7)])); // = 8 49
    put(BOTH); // = -6 10
    put(CHOSEN); // = 5
    if (LOUD) put(GAIN * SHIFT); // = -1.5
    switch (COUNT) {
    case 2: put(2); break;
    case 5: put(5); // = 5
    }
}
