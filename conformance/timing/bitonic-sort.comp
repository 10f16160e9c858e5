#version 450
#extension GL_EXT_control_flow_attributes : require
// Sorts 256 keys in shared memory.
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Unsorted { float unsorted[]; };
layout(binding = 2) writeonly buffer Sorted { float sorted[]; };
shared float keys[256];

void order(uint low, uint high, bool isRising) {
    if (keys[low] > keys[high] == isRising) {
        float key = keys[low];
        keys[low] = keys[high];
        keys[high] = key;
    }
}

void main() {
    uint id = gl_LocalInvocationID.x, base = gl_WorkGroupID.x * 256;
    for (uint i = 0; i < 2; i++) keys[id * 2 + i] = unsorted[base + id * 2 + i];
    for (uint run = 2; run <= 256; run *= 2) {
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            barrier();
            uint low = 2 * id - (id & (gap - 1));
            order(low, low + gap, (low & run) == 0);
        }
    }
    barrier();
    for (uint i = 0; i < 2; i++) sorted[base + id * 2 + i] = keys[id * 2 + i];
}
