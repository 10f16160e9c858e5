#version 450
// The declaration that gives an array its size may also give it values.
#include "put.glsl"
int table[];
int second() { return table[1]; }
int table[] = { 4, 5, 6 };
void main() {
    put(ivec2(second(), table.length())); // = 5 3
}
