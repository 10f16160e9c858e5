// run: --emit=glsl300es -o -
// WebGL cannot keep it.
#version 450
layout(location = 0) in vec4 place;
void main() {
    precise vec4 moved = place * 3.0 + 1.0;
    gl_Position = moved;
}
// expect:
//   error-precise.vert:6: error: cannot translate to GLSL ES 300: it has no `precise`; `-Dprecise=` goes without it
//   1 error generated.
