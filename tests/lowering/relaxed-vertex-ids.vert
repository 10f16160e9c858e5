// options: relaxed
// show: VertexIndex InstanceIndex VertexId InstanceId
// code: no
#version 450
void main() { gl_Position = vec4(gl_VertexID, gl_InstanceID, gl_VertexIndex, gl_InstanceIndex); }
// expect:
//   OpDecorate %gl_VertexID BuiltIn VertexIndex
//   OpDecorate %gl_InstanceID BuiltIn InstanceIndex
