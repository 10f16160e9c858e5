// options: auto-locate
// show: Location Index
// code: no
#version 450
out vec4 source;
layout(location = 0, index = 1) out vec4 factor;
void main() { source = factor = vec4(1); }
// expect:
//   OpDecorate %source Location 0
//   OpDecorate %factor Location 0
//   OpDecorate %factor Index 1
