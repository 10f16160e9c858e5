#version 450
// A return leaves all of its own function's loops and switches, and none of its caller's.
#include "put.glsl"
int factor(int product, out int tried) {
    tried = 0;
    int a = 2;
    do {
        for (int b = a; ; b++) {
            tried++;
            switch (sign(a * b - product)) {
            case 0: return a * 100 + b;
            case -1: continue;
            }
            break;
        }
    } while (++a < 4);
    return -1;
}
void main() {
    int tried;
    for (int product = I(7); product < 10; product++) {
        put(factor(product, tried));
        put(tried);
    }
    // = -1 4  204 3  303 5
    for (int i = 0; factor(I(4) + i, tried) > 0; i += factor(4, tried) - 201) put(i); // = 0
}
