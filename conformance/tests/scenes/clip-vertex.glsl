// User clip planes.
//--- vert
#version 150 compatibility
void main() { gl_Position = gl_Vertex; gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex; gl_FrontColor = gl_Color; }
//--- frag
#version 150 compatibility
void main() { gl_FragColor = gl_Color; }
