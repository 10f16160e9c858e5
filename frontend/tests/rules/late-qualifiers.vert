#version 450
layout(location = 0) out float early;
layout(location = 1) out float late;
const float HALF = 0.5;
void write() { gl_Position = vec4(late); }
precise HALF, early, late;
invariant early, gl_PointSize;
invariant late; // error: before any use
invariant gl_Position; // error: before any use
void main() {}
