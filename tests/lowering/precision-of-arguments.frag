// show: RelaxedPrecision
// Only the call is relaxed, and not the copies of its argument.
#version 310 es
layout(location = 0) out highp vec2 color;
mediump float bump(inout highp float x) { x += 1.0; return 0.5; }
void main() { bump(color.x); }
