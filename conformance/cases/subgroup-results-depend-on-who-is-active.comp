#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
// The same operation on the same value differs inside a branch or loop, so it is neither shared nor hoisted.
// since: vulkan1.1
#include "put.glsl"
layout(local_size_x = 4) in;
void main() {
    uint id = gl_LocalInvocationID.x, weight = id + 1u;
    uint all = subgroupAdd(weight), some = 0u, trips = 0u;
    if (id != 1u) some = subgroupAdd(weight);
    for (uint trip = 0u; trip < 4u - id; trip++) trips = trips * 10u + subgroupBallotBitCount(subgroupBallot(true));
    uint early = subgroupMax(weight);
    if (id == 0u) put(uvec4(all, some, trips, early)); // = 10 8 4321 4
}
