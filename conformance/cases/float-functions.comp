#version 450
// The float functions give the same values on constants and at run time.
#include "put.glsl"
#define CHECKS(one) \
    put(vec4(mod(-one, 3.0), fract(-0.25 * one), roundEven(2.5 * one), trunc(-1.5 * one))); \
    put(vec4(step(one, 1.0), smoothstep(0.0, 4.0, one), mix(2.0, 6.0, one / 4.0), sign(one - 3.0))); \
    put(vec4(pow(2.0 * one, 3.0), pow(4.0 * one, 0.5), inversesqrt(4.0 * one), log2(exp2(3.0 * one)))); \
    put(vec4(degrees(atan(one, -1.0)), cos(radians(60.0 * one)), ldexp(one, 4), distance(vec2(one), vec2(4, 5)))); \
    put(cross(vec3(one, 2, 3), vec3(4, 5, 6))); put(reflect(vec2(one, -1), vec2(0, 1))); \
    put(refract(vec2(0.6, -0.8), vec2(0, one), 4.0 / 3.0)); put(faceforward(vec2(one, 2), vec2(1), vec2(1)));
void main() {
    CHECKS(1.0)
    // = 2.0 0.75 2.0 -1.0  1.0 0.15625 3.0 -1.0  8.0 2.0 0.5 3.0  135.0 0.5 16.0 5.0
    // = -3.0 6.0 -3.0 1.0 1.0  0.8 -0.6 -1.0 -2.0
    float one = F(1.0);
    CHECKS(one)
    // = 2.0 0.75 2.0 -1.0  1.0 0.15625 3.0 -1.0  8.0 2.0 0.5 3.0  135.0 0.5 16.0 5.0
    // = -3.0 6.0 -3.0 1.0 1.0  0.8 -0.6 -1.0 -2.0
}
