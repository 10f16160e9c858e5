#version 450
// A chain of 81 `else if` is deeper than some languages nest, and what follows each inner `if` still runs.
#include "put.glsl"
#define ARM if (n == next++) { found = next; } else
#define ARMS3 ARM ARM ARM
#define ARMS9 ARMS3 ARMS3 ARMS3
#define ARMS27 ARMS9 ARMS9 ARMS9
#define OPEN if (n > next) { const uint before = next++;
#define OPEN9 OPEN OPEN OPEN OPEN OPEN OPEN OPEN OPEN OPEN
#define CLOSE sum += before; }
#define CLOSE9 CLOSE CLOSE CLOSE CLOSE CLOSE CLOSE CLOSE CLOSE CLOSE
uint find(uint n) {
    uint next = 0u, found = 0u;
    ARMS27 ARMS27 ARMS27 { found = 1000u; }
    return found;
}
uint triangle(uint n) {
    uint next = 0u, sum = 0u;
    OPEN9 OPEN9 OPEN9 OPEN9 OPEN9 CLOSE9 CLOSE9 CLOSE9 CLOSE9 CLOSE9
    return sum;
}
void main() {
    put(uvec4(find(U(0)), find(U(50)), find(U(80)), find(U(81)))); // = 1 51 81 1000
    put(uvec4(triangle(U(0)), triangle(U(5)), triangle(U(40)), triangle(U(99)))); // = 0 10 780 990
}
