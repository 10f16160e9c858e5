#version 450
// `precise` reaches back through variables, members and branches to all that feeds it.
// has: NoContraction
#include "put.glsl"
struct Carry { float sum; };
void main() {
    float small = F(1.5);
    Carry carry;
    carry.sum = small;
    if (B(true)) carry.sum += 1e9;
    precise float lost = carry.sum - 1e9;
    put(lost); // = 0.0
    precise float overflowed = F(1e30) * 1e30 * 1e-30;
    put(isinf(overflowed)); // = 1
}
