#version 450
#extension GL_EXT_control_flow_attributes : require
// A tiled product through shared memory, with a block of sums in each invocation.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer A { float a[]; };
layout(binding = 1) readonly buffer B { float b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
const uint N = 256, TILE = 16;
shared float left[TILE][TILE], right[TILE][TILE];

void main() {
    uvec2 tile = uvec2(gl_WorkGroupID.x % 16, gl_WorkGroupID.x / 16) * TILE;
    uvec2 at = uvec2(gl_LocalInvocationID.x % 8, gl_LocalInvocationID.x / 8) * 2;
    float sums[4] = float[](0.0, 0.0, 0.0, 0.0);
    for (uint start = 0; start < N; start += TILE) {
        [[unroll]] for (uint i = 0; i < 4; i++) {
            uvec2 p = at + uvec2(i % 2, i / 2);
            left[p.y][p.x] = a[(tile.y + p.y) * N + start + p.x];
            right[p.y][p.x] = b[(start + p.y) * N + tile.x + p.x];
        }
        barrier();
        [[unroll]] for (uint k = 0; k < TILE; k++)
            [[unroll]] for (uint i = 0; i < 4; i++) sums[i] += left[at.y + i / 2][k] * right[k][at.x + i % 2];
        barrier();
    }
    [[unroll]] for (uint i = 0; i < 4; i++) c[(tile.y + at.y + i / 2) * N + tile.x + at.x + i % 2] = sums[i];
}
