// The fragment's coordinate, its depth, and the direction of derivatives.
//--- vert
#version 400
in vec4 position;
in vec2 corner;
out vec2 uv;
void main() { gl_Position = position; uv = corner; }
//--- frag
#version 400
in vec2 uv;
out vec4 color;
void main() {
    color = vec4(gl_FragCoord.yz, dFdy(gl_FragCoord.y * 3.0), uv.y);
}
