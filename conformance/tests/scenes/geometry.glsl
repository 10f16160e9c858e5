// A geometry shader reads OpenGL's positions and the fixed-function members of gl_in.
//--- vert
#version 150 compatibility
void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; gl_TexCoord[2] = gl_MultiTexCoord0; }
//--- geom
#version 150 compatibility
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
out vec4 seen;
void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position + vec4(0, 0.1, -0.1, 0);
        seen = gl_in[i].gl_Position + gl_in[i].gl_TexCoord[2];
        gl_FrontColor = gl_in[2 - i].gl_FrontColor * 3.0;
        EmitVertex();
    }
}
//--- frag
#version 150 compatibility
in vec4 seen;
void main() { gl_FragColor = seen + gl_Color + gl_FragCoord.z; }
