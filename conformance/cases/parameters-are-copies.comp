#version 450
// A parameter aliases neither its argument nor another parameter.
#include "put.glsl"
layout(binding = 2) buffer Scratch { int cell[]; };
struct Pair { int left, right; };
Pair global;
int peek(inout int copy) { copy = -1; return global.left; }
int clobber(const Pair copy) { global.right = 0; return copy.right; }
void swapInto(out Pair result, Pair source) { result.left = source.right; result.right = source.left; }
int peekBuffer(out int copy) { copy = 77; return cell[3]; }
int spoil(int values[2]) { values[0] = 5; return values[0] + values[1]; }
void main() {
    global = Pair(I(1), I(2));
    put(peek(global.left)); // = 1
    swapInto(global, global);
    put(ivec2(global.left, global.right)); // = 2 -1
    put(clobber(global)); // = -1
    put(peekBuffer(cell[3])); // = 3
    int values[2] = int[](I(1), I(2));
    put(spoil(values));
    put(values[0]); // = 7 1
}
// word 3: 77
