#version 450
// Arithmetic with no defined result compiles, and does no harm where it never runs.
#include "put.glsl"
const int LOWEST = 1 << 31;
void main() {
    int none = 0, table[2] = int[](1, 2), far = 1000;
    if (B(false)) {
        put(LOWEST / -1 + LOWEST % -1 + 3 / none + 3 % 0 + abs(LOWEST));
        put((1 << far) + (1 >> -far) + bitfieldInsert(1, 2, 30, far) + table[far]);
        put(uint(-1e20) + uint(sqrt(-1.0)) + uint(log(0.0)) + uint(pow(-1.0, 0.5)));
    }
    int divisor = I(0);
    put(divisor != 0 ? 100 / divisor : -1); // = -1
}
