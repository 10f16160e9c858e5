#version 450
// An array too long to copy element by element still changes its layout, and its bools their form.
// glslc differs: it refuses to copy an array whose length is a specialization constant
// specialize 0: 3
#include "put.glsl"
layout(constant_id = 0) const int COUNT = 2;
struct Entry { bool on; uint value; };
layout(binding = 2) buffer Scratch { Entry entries[100]; uint table[100]; bool flags[COUNT]; };
#define TEN(x) x, x, x, x, x, x, x, x, x, x
#define HUNDRED(x) TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x), TEN(x)
void main() {
    Entry own[100] = entries;
    put(bvec2(own[I(0)].on, own[I(99)].on)); // = 0 1
    own[I(1)] = Entry(false, 50u);
    entries = own;
    table = uint[](HUNDRED(7u));
    bool copy[COUNT] = flags;
    put(copy[I(2)]); // = 1
}
// word 0: 0 1 0 50
// word 199: 199 7
// word 299: 7 300
