#version 450
// A member of a block that `?:` or `,` yields is read from the block itself.
#include "put.glsl"
layout(binding = 2) buffer Table { uint rows[4]; } table;
void main() {
    int i = I(1);
    put((B(true) ? table : table).rows[I(2)]); // = 2
    put((i++, table).rows[I(3)] + i); // = 5
}
