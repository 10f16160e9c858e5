// run: --emit=glsl320es -o -
// A control shader writes its own vertex.
#version 450
layout(vertices = 3) out;
layout(location = 0) patch out float size;
void main() {
    int own = gl_InvocationID;
    gl_out[gl_InvocationID].gl_Position = gl_in[own].gl_Position;
    barrier();
    size = distance(gl_out[0].gl_Position, gl_out[1].gl_Position);
    gl_TessLevelOuter[own] = size;
}
// expect:
//   #version 320 es
//   // Translated by shaderc-rs.
//   precision highp float;
//   precision highp int;
//
//   layout(vertices = 3) out;
//   layout(location = 0) patch out float size;
//
//   void main() {
//       int own = gl_InvocationID;
//       gl_out[gl_InvocationID].gl_Position = gl_in[own].gl_Position;
//       barrier();
//       size = distance(gl_out[0].gl_Position, gl_out[1].gl_Position);
//       gl_TessLevelOuter[own] = size;
//   }
