#version 450
// The length of a run-time array evaluates the expression that names the array.
#include "put.glsl"
layout(binding = 2) buffer Lists { uint items[]; } lists[1];
void main() {
    int i = I(0), j = I(0);
    int unused = lists[i++].items.length();
    put(i); // = 1
    if (lists[j++].items.length() > 0) {}
    put(j); // = 1
}
