#version 450
layout(binding = 0) buffer B { vec3 v; ivec3 i; uint u; double d; mat2x3 m; };
// Without its extension, this name is the shader's own.
float max3(float a, float b, float c) { return max(a, max(b, c)); }
float length(ivec3 cell) { return length(vec3(cell)); }
const int folded[int(max(length(vec2(3, 4)), 2))] = int[](1, 2, 3, 4, 5);
const int transposed[int(transpose(mat2x3(1, 2, 3, 4, 5, 6))[2][1])] = int[6](0, 0, 0, 0, 0, 0);
const int outer[int(outerProduct(vec2(1, 2), vec3(3, 4, 1))[2][1])] = int[2](0, 0);
const int chosen[mix(ivec2(1, 7), ivec2(9, 2), bvec2(false, true)).y] = int[2](0, 0);
void main() {
    v = clamp(v, 0, 1) + smoothstep(0, 1, v) + pow(i, v) + max3(1, 2, 3) + length(i);
    u = max(u, 1);
    d = sqrt(d) + mix(d, 1.0, 0.5);
    mat3x2 t = transpose(m);
    v.x = sqrt(d); // error: cannot convert `double` to `float`
    v.x = sin(d); // error: matches the call `sin(double)`
    v = cross(v.xy, v.xy); // error: matches the call `cross(vec2, vec2)`
    v = max(1.0, v); // error: matches the call `max(float, vec3)`
    inverse(m); // error: matches the call `inverse(mat2x3)`
    lessThan(u, u); // error: matches the call
    modf(v, vec3(1)); // error: it is a constant
    frexp(v, v);
    frexp(v, i.xy); // error: matches the call
    subgroupAdd(u); // error: `subgroupAdd(uint)` is not available
    EmitVertex(); // error: cannot be used in a compute shader
    dFdx(v); // error: `dFdx(vec3)` is not available
    anyInvocation(true); // error: is not available in GLSL 450
}
