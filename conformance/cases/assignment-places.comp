#version 450
// The place on the left of an assignment is worked out once, before the right side.
#include "put.glsl"
int calls = 0;
int next() { return calls++; }
void bump(inout int value, int by) { value += by; }
void main() {
    int cells[4] = int[](10, 20, 30, 40);
    cells[next()] += I(1);
    cells[next()]++;
    bump(cells[next()], I(5));
    put(ivec4(cells[0], cells[1], cells[2], calls)); // = 11 21 35 3
    int a, b;
    a = b = I(6);
    put((a += 2) * (b -= 2)); // = 32
    ivec3 v = ivec3(I(1), 2, 3);
    v[v.x] = 9;
    v.zx = v.xz;
    put(v); // = 3 9 1
    put((a++, b++, a + b)); // = 14
}
