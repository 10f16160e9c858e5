// show: SpecId
// code: no
#version 450
layout(constant_id = 1) gl_MaxImageUnits;
layout(constant_id = 2) gl_MaxSamples;
layout(constant_id = 3) const int unused = 0;
layout(binding = 0) buffer Data { int value; };
void main() { value = gl_MaxSamples; }
// expect:
//   OpDecorate %unused SpecId 3
//   OpDecorate %gl_MaxSamples SpecId 2
