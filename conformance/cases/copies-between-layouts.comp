#version 450
// A whole struct moves member by member between std140, std430 and a variable. Any word but 0 is true.
// glslc differs: it compares the words of bools
#include "put.glsl"
struct Record { uint pair[2]; bvec2 flags; };
layout(binding = 3) uniform Padded { Record padded[2]; };
layout(binding = 2) buffer Packed { Record tight; };
void main() {
    Record copy = padded[I(1)];
    put(uvec2(copy.pair[0], copy.pair[1])); // = 12 16
    put(copy.flags == bvec2(true)); // = 1
    tight = padded[0];
    put(tight == padded[0]); // = 1
    put(tight == Record(uint[](0u, 4u), bvec2(true))); // = 1
    put(tight != copy); // = 1
}
// word 0: 0 4
