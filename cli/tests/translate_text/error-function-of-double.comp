// run: --emit=hlsl -o -
// DXC would take the root of a float.
#version 450
layout(binding = 0) buffer Data { double value; };
void main() {
    value = max(abs(value), 2.0lf);
    value = sqrt(value);
}
// expect:
//   error-function-of-double.comp:7: error: cannot translate to HLSL: it has no such function of `double`
//   1 error generated.
