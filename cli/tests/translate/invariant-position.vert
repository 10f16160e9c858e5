// run: --emit=wgsl -o -
#version 450
layout(location = 0) in vec4 at;
invariant gl_Position;
void main() { gl_Position = at * at + at; }
// expect:
//   // Translated by shaderc-rs.
//   struct VertexOutput {
//       @builtin(position) @invariant gl_Position: vec4<f32>,
//   }
//
//   @vertex
//   fn main(@location(0) at: vec4<f32>) -> VertexOutput {
//       var out: VertexOutput;
//
//       out.gl_Position = ((at * at) + at);
//       return out;
//   }
