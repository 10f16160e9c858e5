#version 450
// flags: -Wlints
// flags: --warn-lints=maybe-unwritten-output
layout(location = 0) out vec2 forgotten; // warning: `forgotten` is never written
layout(location = 1) out vec2 passed;
layout(location = 2) out vec2 sometimes; // warning: some path does not write
layout(location = 3) out vec2 unreached; // warning: `unreached` is never written
void fill(out vec2 x) { x = vec2(1); }
void unused() { unreached = vec2(0); }
void main() { // warning: `gl_Position` is never written
    fill(passed);
    gl_PointSize = 1.0;
    if (gl_VertexIndex > 0) sometimes = passed;
}
