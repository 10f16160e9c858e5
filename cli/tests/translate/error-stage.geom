// run: --emit=msl -o -
#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
void main() {}
// expect:
//   error-stage.geom:5: error: cannot translate to MSL: the Geometry stage is not supported
//   1 error generated.
