// A thousand calls, branches and stores: the counts must not follow their number.
#version 450
#pragma shader_stage(compute)
layout(binding = 0) buffer Data { uint v[]; };
uint scramble(uint x) { return (x ^ x >> 7) * 0x9e3779b9u; }
#define ONE if (x > v[x]) v[x] = x; x = scramble(x);
#define TEN(s) s s s s s s s s s s
void main() {
    uint x = gl_GlobalInvocationID.x;
    TEN(TEN(TEN(ONE)))
}
// expect:
//   -O0: 144
//   -O: 211
