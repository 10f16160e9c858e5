#version 450
#extension GL_EXT_control_flow_attributes : require
// Two tree reductions for each row.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Rows { float rows[]; };
layout(binding = 2) writeonly buffer Results { float results[]; };
shared float partial[64];

float reduce(float value, bool isMaximum) {
    uint id = gl_LocalInvocationID.x;
    partial[id] = value;
    barrier();
    [[unroll]] for (uint reach = 32; reach > 0; reach >>= 1) {
        if (id < reach) {
            float other = partial[id + reach];
            partial[id] = isMaximum ? max(partial[id], other) : partial[id] + other;
        }
        barrier();
    }
    float result = partial[0];
    barrier();
    return result;
}

void main() {
    uint first = gl_WorkGroupID.x * 1024 + gl_LocalInvocationID.x, end = gl_WorkGroupID.x * 1024 + 1024;
    float top = 0.0, sum = 0.0;
    for (uint i = first; i < end; i += 64) top = max(top, rows[i]);
    top = reduce(top, true);
    for (uint i = first; i < end; i += 64) sum += exp(rows[i] - top);
    sum = reduce(sum, false);
    for (uint i = first; i < end; i += 64) results[i] = exp(rows[i] - top) / sum;
}
