#version 450
// Constructors and products give the same values on constants and at run time.
#include "put.glsl"
#define CHECKS(one) \
    put(mat3x2(3.0 * one)[1]); put(mat3x2(one)[2]); \
    put(mat4(mat2x3(one, 2, 3, 4, 5, 6))[1]); put(mat4(mat2(one))[3]); \
    put(vec3(mat2(vec3(one, 2, 3), 4))); \
    put(mat2x3(one, 2, 3, 4, 5, 6) * vec2(1, 10)); put(vec3(1, 10, 100) * mat2x3(one, 2, 3, 4, 5, 6)); \
    put(vec4(mat2(one, 2, 3, 4) * mat2(5, 6, 7, 8))); put(vec4(12.0 / mat2(one, 2, 3, 4) - 1.0)); \
    put(outerProduct(vec3(one, 2, 3), vec2(4, 5))[1]); put(transpose(mat2x3(one, 2, 3, 4, 5, 6))[2]); \
    put(vec4(inverse(mat2(one, 2, 3, 4)))); put(determinant(mat3(2, 0, one, 1, 3, 2, 1, 1, 4)));
void main() {
    CHECKS(1.0)
    // = 0.0 3.0 0.0 0.0  4.0 5.0 6.0 0.0 0.0 0.0 0.0 1.0  1.0 2.0 3.0  41.0 52.0 63.0 321.0 654.0
    // = 23.0 34.0 31.0 46.0 11.0 5.0 3.0 2.0  5.0 10.0 15.0 3.0 6.0  -2.0 1.0 1.5 -0.5 18.0
    float one = F(1.0);
    CHECKS(one)
    // = 0.0 3.0 0.0 0.0  4.0 5.0 6.0 0.0 0.0 0.0 0.0 1.0  1.0 2.0 3.0  41.0 52.0 63.0 321.0 654.0
    // = 23.0 34.0 31.0 46.0 11.0 5.0 3.0 2.0  5.0 10.0 15.0 3.0 6.0  -2.0 1.0 1.5 -0.5 18.0
    mat2 m = mat2(one, 2, 3, 4);
    vec2 v = vec2(1, 10);
    v *= m;
    m++;
    put(v); // = 21.0 43.0
    put(m == mat2(2, 3, 4, 5)); // = 1
}
