#version 450
#extension GL_EXT_control_flow_attributes : require
[[unroll]] int count; // error: attributes stand before
void main() {
    [[flatten]] while (count < 4) [[unroll]] if (true) count++;
    [[unroll]] count++; // error: attributes stand before
    [[unroll]] { } // error: attributes stand before
    [[unroll]] int local; // error: attributes stand before
}
