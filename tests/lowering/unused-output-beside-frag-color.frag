// options: opengl
// show: OpEntryPoint Location
// code: no
#version 330
layout(location = 0) out vec4 color;
void main() { gl_FragColor = vec4(1); }
// expect:
//   OpEntryPoint Fragment %main "main" %gl_FragColor
//   OpDecorate %gl_FragColor Location 0
