// Colours reach a geometry shader unclamped, and its position outlasts EmitVertex.
//--- vert
#version 150 compatibility
void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color * 8.0 + 1.0; }
//--- geom
#version 150 compatibility
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
void main() {
    gl_Position = vec4(-0.9, -0.8, -0.5, 1);
    gl_FrontColor = gl_in[0].gl_FrontColor / 16.0;
    EmitVertex();
    gl_Position.x += 1.7;
    gl_FrontColor = gl_in[1].gl_FrontColor / 16.0;
    EmitVertex();
    gl_Position.y += 1.5;
    gl_FrontColor = gl_in[2].gl_FrontColor / 16.0;
    EmitVertex();
}
//--- frag
#version 150 compatibility
void main() { gl_FragColor = gl_Color + gl_FragCoord.z; }
