#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
void main() {
    uint8_t byte;
    switch (byte) {
        case 255:
        case 256: // error: out of the range
        case -1: break; // error: out of the range
    }
    switch (1u) { case -1: case 1l: break; }
}
