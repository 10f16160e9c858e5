// run: --emit=hlsl -o -
// No control point of HLSL sees another's.
#version 450
layout(vertices = 2) out;
layout(location = 0) out float own[];
layout(location = 1) out float first[];
void main() {
    own[gl_InvocationID] = float(gl_InvocationID);
    barrier();
    first[gl_InvocationID] = own[0];
}
// expect:
//   error-hull-barrier.tesc:10: error: cannot translate to HLSL: it has no barrier in a hull shader, except between writing the control points and writing the patch
//   1 error generated.
