// options: relaxed auto-bind
// show: ArrayStride RowMajor Location
// code: no
#version 430
layout(packed) buffer Tight { float samples[3]; };
layout(shared) uniform Wide { float weights[2]; };
layout(location = 4, row_major) uniform mat2x3 turn;
layout(location = 4) uniform float gain;
layout(location = 0) out vec3 color;
void main() { color = turn[0] * samples[0] * weights[1] * gain; }
// expect:
//   OpDecorate %_arr_float_uint_3 ArrayStride 4
//   OpDecorate %_arr_float_uint_2 ArrayStride 16
//   OpMemberDecorate %gl_DefaultUniformBlock 0 RowMajor
//   OpDecorate %color Location 0
