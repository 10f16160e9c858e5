#version 450
#extension GL_EXT_scalar_block_layout : require
// Offsets under std140, std430, scalar layout and explicit qualifiers. Each member holds its own word's number.
// since: vulkan1.2
#include "put.glsl"
struct Small { uint a; };
#define MEMBERS uint first; uvec3 triple; uint packed; uvec2 pairs[2]; Small small; uint last;
#define SHOW(b) put(uvec3(b.triple.x, b.packed, b.pairs[1].x)); put(uvec2(b.small.a, b.last));
layout(binding = 3, std140) uniform Wide { MEMBERS } wide;
layout(push_constant) uniform Pushed { MEMBERS layout(offset = 80) uint placed; layout(align = 32) uint aligned; } pushed;
layout(binding = 2, scalar) readonly buffer Tight { MEMBERS uvec3 rest[]; } tight;
void main() {
    SHOW(wide) // = 4 7 12 16 20
    SHOW(pushed) // = 4 7 10 12 13
    SHOW(tight) // = 1 4 7 9 10
    put(uvec2(pushed.placed, pushed.aligned)); // = 20 24
    put(tight.rest.length()); // = 167
}
