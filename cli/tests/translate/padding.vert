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
//       pad: f32,
//       pad_1: f32,
//       pad_2: f32,
//   }
//
//   struct Padded_1 {
//       value: vec2<f32>,
//       pad: f32,
//       pad_1: f32,
//   }
//
//   struct Data {
//       weights: array<Padded, 2>,
//       turn: array<Padded_1, 2>,
//       pad: f32,
//       pad_1: f32,
//       pad_2: f32,
//       pad_3: f32,
//       skew: array<Padded_1, 3>,
//   }
//
//   struct VertexOutput {
//       @location(0) @interpolate(flat) member: i32,
//       @builtin(position) member_1: vec4<f32>,
//   }
//
//   @group(0) @binding(0)
//   var<uniform> data: Data;
//   var<private> index: i32;
//   var<private> gl_VertexIndex_1: i32;
//   var<private> gl_Position: vec4<f32> = vec4<f32>(0f, 0f, 0f, 1f);
//
//   fn main_body() {
//       let _e7 = gl_VertexIndex_1;
//       let _e8 = (_e7 % 2i);
//       let _e14 = (_e8 + select(0i, select(0i, 2i, ((_e8 ^ 2i) < 0i)), (_e8 != 0i)));
//       index = _e14;
//       let _e18 = data.turn[1i].value;
//       let _e22 = data.weights[_e14].value;
//       let _e32 = data.skew[0i].value[_e14];
//       let _e33 = data.skew[2i].value[_e14];
//       gl_Position = vec4<f32>((_e18 * _e22), _e32, _e33);
//       return;
//   }
//
//   @vertex
//   fn main(@builtin(vertex_index) gl_VertexIndex: u32) -> VertexOutput {
//       gl_VertexIndex_1 = i32(gl_VertexIndex);
//       main_body();
//       let _e5 = index;
//       let _e6 = gl_Position;
//       return VertexOutput(_e5, _e6);
//   }
