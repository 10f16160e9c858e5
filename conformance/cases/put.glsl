// Records values for the `// =` comments, and hides inputs from the optimiser.
layout(binding = 0) buffer Results { uint count; uint words[]; } results;
layout(binding = 1) readonly buffer Inputs { uint counting[]; } inputs;

uint U(uint value) { return inputs.counting[value]; }
int I(int value) { return int(inputs.counting[0]) + value; }
float F(float value) { return float(inputs.counting[1]) * value; }
bool B(bool value) { return (inputs.counting[1] == 1u) == value; }

void put(uint value) { results.words[results.count++] = value; }
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(float value) { put(floatBitsToUint(value)); }

#define PUT_VECTORS(vec) \
    void put(vec##2 v) { put(v.x); put(v.y); } \
    void put(vec##3 v) { put(v.xy); put(v.z); } \
    void put(vec##4 v) { put(v.xyz); put(v.w); }
PUT_VECTORS(uvec)
PUT_VECTORS(ivec)
PUT_VECTORS(bvec)
PUT_VECTORS(vec)
