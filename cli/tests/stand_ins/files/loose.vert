#version 450
uniform vec4 offset;
void main() { gl_Position = offset + float(gl_VertexID); }
