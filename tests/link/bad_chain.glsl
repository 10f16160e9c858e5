// Control needs evaluation.
// stage: a.tesc
#version 450
layout(vertices = 3) out;
void main() {}
// stage: b.frag
#version 450
void main() {}
// expect:
//   b.frag: error: a fragment shader cannot follow a tessellation control shader
