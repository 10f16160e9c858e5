#version 450
layout(constant_id = 0) const int N = 4;
layout(constant_id = 1) const float F = 1.0;
const int TWICE = N * 2;
shared int a[N * 2], b[TWICE], c[N + N];
layout(constant_id = 0) const int again = 1; // error: used twice
layout(constant_id = 2) const ivec2 wide = ivec2(1); // error: for a scalar
layout(constant_id = 3) int plain; // error: for a `const` scalar
const float scaled = F * 2.0; // error: needs a constant initializer
void main() {
    a = b;
    a = c; // error: cannot convert
    switch (N) { case N: break; } // error: expected a constant integer
}
