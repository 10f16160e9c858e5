#version 450
// Each matrix has integer entries and a determinant of 2, so its inverse is exact.
#include "put.glsl"
void main() {
    mat2 two = inverse(mat2(F(3.0), 1, 4, 2));
    put(two[0]); put(two[1]); // = 1.0 -0.5 -2.0 1.5
    mat3 three = inverse(mat3(F(1.0), 2, 3, 2, 5, 7, 1, 3, 6));
    put(three * vec3(1, 2, 3)); put(three * vec3(2, 5, 7)); put(three * vec3(1, 3, 6)); // = 1.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 1.0
    mat4 m = mat4(F(1.0), 2, 1, 3, 2, 5, 4, 7, 1, 3, 4, 6, 3, 7, 7, 16);
    mat4 four = inverse(m);
    put(four * m[0]); put(four * m[1]); // = 1.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0
    put(four * m[2]); put(four * m[3]); // = 0.0 0.0 1.0 0.0 0.0 0.0 0.0 1.0
}
