#version 430 compatibility
// flags: --dialect=opengl
layout(triangles) in;
layout(points, max_vertices = GL_compatibility_profile) out;
out gl_PerVertex { vec4 gl_FrontColor; vec4 gl_TexCoord[2]; };
varying vec4 old[]; // error: cannot be used in a geometry shader

void main() {
    gl_FrontColor = gl_in[1].gl_BackColor * gl_Fog.color;
    gl_TexCoord[1] = gl_in[2].gl_TexCoord[0];
    gl_BackColor = gl_FrontColor; // error: leaves this member out
    gl_FrontColor = gl_Vertex; // error: cannot be used in a geometry shader
}
