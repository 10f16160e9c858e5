// options: -O
// show: OpExecutionMode
// code: no
// Optimisation does not change the modes.
#version 450
void main() { if (false) gl_FragDepth = 0.5; }
// expect:
//   OpExecutionMode %1 DepthReplacing
//   OpExecutionMode %1 OriginUpperLeft
