#version 450
// Each argument is evaluated once, in order, and keeps the value that it had then.
// glslc differs: it reads a plain variable after the later arguments have changed it
#include "put.glsl"
int ticket;
int draw() { return ticket += 2; }
void record(int a, int b, int c) { put(ivec3(a, b, c)); }
void main() {
    ticket = I(1);
    record(draw(), ticket, draw()); // = 3 3 5
    int n = I(7);
    record(n, n = 1, n); // = 7 1 1
    put(ivec3(n, ++n, n--)); // = 1 2 2
    put(max(n, n -= 5)); // = 1
    int pair[2] = int[](n, n *= 2);
    put(ivec2(pair[0], pair[1])); // = -4 -8
}
