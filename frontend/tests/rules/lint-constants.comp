#version 450
// flags: -Wlints
layout(binding = 0) buffer B { float x; vec3 v; int i; };
void main() {
    x = pow(-1.0, x); // warning: `pow` of a negative base
    v = normalize(vec3(0)); // warning: `normalize` of a zero vector
    v = normalize(vec3(0, 1, 0)) * pow(x, -1.0) * sqrt(0.0) * (1.0 / 0.0);
    x = sqrt(-2.0); // warning: `sqrt` of a negative
    v = mod(v, 0.0); // warning: `mod` by zero
    i %= 0; // warning: division by zero
    v = clamp(v, 1.0, 0.0); // warning: minimum is above
    i = clamp(i, 2, -2); // warning: minimum is above
    x = smoothstep(1.0, 0.0, x); // warning: first edge
    x = clamp(x, 1.0, 1.0) + smoothstep(0.0, 1.0, x);
    x = pow(x, 1 / 2); // warning: 1 / 2 is the integer 0
    v = vec3(2 / 3); // warning: 2 / 3 is the integer 0
    x = 4 / 2 + 1.0 / 2;
    x = 1 / i; // warning: 1 divided by
    i = 1 / 2;
}
