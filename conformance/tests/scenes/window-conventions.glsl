// The other origin, and whole pixel centres.
//--- vert
#version 150
in vec4 position;
in vec2 corner;
out vec2 uv;
void main() { gl_Position = position; uv = corner; }
//--- frag
#version 150
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
out vec4 color;
void main() { color = gl_FragCoord; }
