// run: --emit=hlsl -o -
// Direct3D has no wide points.
#version 450
void main() {
    gl_PointSize = 4.0;
}
// expect:
//   error-point-size.vert:5: error: cannot translate to HLSL: it has no `gl_PointSize` but 1.0
//   1 error generated.
