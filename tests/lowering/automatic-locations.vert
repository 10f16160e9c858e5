// options: opengl auto-locate
// show: Location
// code: no
// Explicit locations are stepped over.
#version 450
in dvec4 wide;
layout(location = 2) in vec4 stated;
in mat2 matrix;
out dvec4 wide_out;
out float after;
struct Pair { float first, second; };
uniform Pair pair;
uniform mat4 transform;
void main() {}
// expect:
//   OpDecorate %wide Location 0
//   OpDecorate %stated Location 2
//   OpDecorate %matrix Location 3
//   OpDecorate %wide_out Location 0
//   OpDecorate %after Location 2
//   OpDecorate %pair Location 0
//   OpDecorate %transform Location 2
