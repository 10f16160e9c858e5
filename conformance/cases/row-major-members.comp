#version 450
// A matrix layout reaches into structs and arrays, and one struct may have both.
#include "put.glsl"
struct Holder { mat2x3 m[1]; };
layout(binding = 2, row_major) buffer Scratch {
    Holder rows;
    layout(column_major) Holder columns;
};
void main() {
    put(floatBitsToUint(rows.m[0][I(1)])); // = 1 3 5
    put(floatBitsToUint(columns.m[0][1])); // = 12 13 14
    rows.m[0] = mat2x3(1, 2, 3, 4, 5, 6);
    columns = rows;
    rows.m[0][I(0)].zy = vec2(30, 20);
}
// word 0: 1.0 4.0 20.0 5.0 30.0 6.0 6 7 1.0 2.0 3.0 11 4.0 5.0 6.0 15
