// The picture is upright.
//--- vert
#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 8.0 - 3.0, 0, 1); }
//--- shadertoy
void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    color = vec4(uv.y * iTime, dFdy(at.y), iMouse.z, texture(iChannel2, uv).r);
}
