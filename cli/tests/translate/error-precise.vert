// run: --emit=wgsl -o -
#version 450
layout(location = 0) in vec4 at;
invariant gl_Position;
void main() {
    precise vec4 moved = at * at + at;
    gl_Position = moved;
}
// expect:
//   error-precise.vert:6: error: cannot translate to WGSL: it has no `precise`; -Dprecise= goes without it
//   1 error generated.
