// show: OpVariable OpExecutionMode
// code: no
// Without a write, depth stays the rasteriser's.
#version 460
layout(location = 0) out float color;
void main() { color = gl_FragDepth; }
// expect:
//   OpExecutionMode %main OriginUpperLeft
//   %color = OpVariable %_ptr_Output_float Output
//   %gl_FragDepth = OpVariable %_ptr_Private_float Private %float_0
