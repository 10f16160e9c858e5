#version 450
// A literal that is converted to a double keeps all its digits, however it gets there.
#include "put.glsl"
#define E 2.718281828459045235
double same(double value) { return value; }
void main() {
    double one = double(F(1.0));
    double short_one = 0.3, long_one = E;
    put(short_one * one == 0.3lf); // = 1
    put(long_one * one == 2.718281828459045235lf); // = 1
    put(one * -E == -2.718281828459045235lf); // = 1
    put(same(-(0.7)) == -0.7lf); // = 1
    put(double(9999.999) * one == 9999.999lf); // = 1
    put(dvec2(1e-60, 0.1f) * one == dvec2(1e-60lf, 0.1lf)); // = 1
    put(max(one, 1e200) == 1e200lf); // = 1
}
