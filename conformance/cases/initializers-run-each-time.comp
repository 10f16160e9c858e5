#version 450
// A declaration sets its variable each time it is reached, and globals are set in order before main.
#include "put.glsl"
int first = I(4);
int second = first * 2;
ivec2 spend(int slot) {
    ivec2 purse[2] = ivec2[](ivec2(5, 6), ivec2(7, 8));
    purse[slot].x -= 5;
    return purse[0] + purse[1];
}
void main() {
    put(second); // = 8
    for (int trip = 0; trip < I(3); trip++) {
        bool fresh = true;
        int marks[2] = { 0, 0 };
        marks[trip & 1]++;
        put(fresh && marks[0] + marks[1] == 1);
        put(spend(trip & 1).x);
        fresh = false;
    }
    // = 1 7  1 7  1 7
    int left = I(2);
    while (bool more = left-- > 0) put(more); // = 1 1
}
