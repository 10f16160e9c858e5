#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
// Every step of a constant expression has the precision of its type, not of a double.
// glslc differs: it folds floats as doubles
#include "put.glsl"
void main() {
    put(int(33554434.0) & 2); // = 0
    put(int(float(33554435u)) & 7); // = 4
    put(int(4097.0hf) & 3); // = 0
    put(int(33554434.0lf) & 2); // = 2
    const float tenth = 0.1;
    put(tenth == 0.1lf); // = 0
    put(float(0.1) == 0.1lf); // = 0
    put(1.0 / 10.0 == 0.1lf); // = 0
    put(floatBitsToUint(1.0000000596046447753906251)); // = 0x3f800001
}
