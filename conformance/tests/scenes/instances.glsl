// The draw's first instance is not 0.
//--- vert
#version 300 es
in vec4 position;
out vec2 ids;
void main() { gl_Position = position; ids = vec2(gl_VertexID, gl_InstanceID); }
//--- frag
#version 300 es
precision highp float;
in vec2 ids;
out vec4 color;
void main() { color = vec4(ids, 0, 1); }
