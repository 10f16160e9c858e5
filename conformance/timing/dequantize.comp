#version 450
#extension GL_EXT_control_flow_attributes : require
// Dot products with 4-bit weights. Its outer hinted loop is past the limit on growth.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Weights { uint weights[]; };
layout(binding = 1) readonly buffer Inputs { vec4 inputs[]; };
layout(binding = 2) writeonly buffer Outputs { float outputs[]; };

vec4 nibbles(uint word) {
    return vec4(word & 15u, word >> 4 & 15u, word >> 8 & 15u, word >> 12 & 15u) - 8.0;
}

void main() {
    uint row = gl_GlobalInvocationID.x;
    float sum = 0.0;
    [[unroll]] for (uint block = 0; block < 16; block++) {
        float partial = 0.0;
        [[unroll]] for (uint i = 0; i < 4; i++) {
            uint word = weights[(row * 64 + block * 4 + i) % 262144], at = block * 8 + i * 2;
            partial += dot(nibbles(word), inputs[at]) + dot(nibbles(word >> 16), inputs[at + 1]);
        }
        sum += partial * unpackHalf2x16(weights[row + block]).y;
    }
    outputs[row] = sum;
}
