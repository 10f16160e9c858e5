// run: --emit=wgsl -o -
// Every member stays at its offset, though WGSL would pack them closer. A point size of 1 is WebGPU's own.
#version 450
layout(binding = 0) uniform Data { float weights[2]; mat2 turn; layout(offset = 80, row_major) mat2x3 skew; } data;
layout(location = 0) out int index;
void main() {
    index = gl_VertexIndex % 2;
    gl_Position = vec4(data.turn[1] * data.weights[index], data.skew[index].xz);
    gl_PointSize = 1.0;
}
// expect:
//   // Translated by shaderc-rs.
//   struct Padded {
//       value: f32,
//       pad: u32,
//       pad_1: u32,
//       pad_2: u32,
//   }
//
//   struct Padded_1 {
//       value: vec2<f32>,
//       pad: u32,
//       pad_1: u32,
//   }
//
//   struct Data {
//       weights: array<Padded, 2>,
//       turn: array<Padded_1, 2>,
//       pad: u32,
//       pad_1: u32,
//       pad_2: u32,
//       pad_3: u32,
//       skew: array<Padded_1, 3>,
//   }
//
//   struct VertexOutput {
//       @location(0) @interpolate(flat) index: i32,
//       @builtin(position) gl_Position: vec4<f32>,
//   }
//
//   @group(0) @binding(0)
//   var<uniform> data: Data;
//
//   @vertex
//   fn main(@builtin(vertex_index) gl_VertexIndex: u32) -> VertexOutput {
//       var out: VertexOutput;
//
//       let t = (i32(gl_VertexIndex) % 2i);
//       out.index = select(t, (t + 2i), (t < 0i));
//       let t_1 = out.index;
//       let t_2 = vec3<f32>(data.skew[0].value[t_1], data.skew[1].value[t_1], data.skew[2].value[t_1]);
//       out.gl_Position = vec4<f32>((data.turn[1].value * data.weights[out.index].value), t_2.xz);
//       return out;
//   }
