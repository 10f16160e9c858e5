#version 450
// flags: -Wlints
layout(local_size_x = 64) in;
layout(binding = 0) buffer B { uint count; uint data[]; };
shared uint flag;
uint lane = gl_LocalInvocationIndex;
void sync() { barrier(); }
void sync_below(uint x) { if (x < count) barrier(); }
uint twice(uint x) { return x * 2u; }
void main() {
    uvec3 id = gl_GlobalInvocationID;
    if (id.x < count) barrier(); // warning: only some invocations
    if (id.y < count || gl_WorkGroupID.x > 0u || flag > 0u || id.x / 64u > 0u) barrier();
    if (lane == 0u) sync(); // warning: only some invocations
    sync_below(count);
    sync_below(lane); // warning: only some invocations
    if (twice(count) > 0u) barrier();
    if (twice(data[lane]) > 0u) barrier(); // warning: only some invocations
    uint x = 0u;
    if (count > 0u) x = lane; else if (x > 0u) barrier();
    x = count;
    if (x > 0u) barrier();
    if (lane > 0u) x = 1u;
    if (x > 0u) barrier(); // warning: only some invocations
    for (uint i = 0u; i < count; ++i) {
        if (i == lane) continue;
        barrier(); // warning: only some invocations
    }
    for (uint i = lane; i < count + lane; ++i) barrier();
    uint most = data[lane];
    for (uint i = 0u; i < 64u; ++i) most = max(most, data[i]);
    if (most > 0u) barrier();
    if (id.x >= count) return;
    barrier(); // warning: only some invocations
}
