// flags: --dialect=webgl
uniform float gain; // error: no default precision
precision mediump float;
varying vec2 uv;
uniform sampler2D map;
uniform sampler3D volume; // error: reserved word
float twice(float x);
float twice(float x); // error: declared twice
float sin(float x, float y) { return sin(x + y); }
float early() { return dFdx(uv.x); } // error: is not available in GLSL ES 100
#extension GL_OES_standard_derivatives : require
#extension GL_EXT_shader_texture_lod : require
#extension GL_EXT_frag_depth : require
#extension GL_EXT_draw_buffers : require

void main() {
    gl_FragDepth = 0.5; // error: is not available in GLSL ES 100
    gl_FragDepthEXT = fwidth(uv.x);
    gl_FragData[1] = texture2DLodEXT(map, uv, 1.0) + texture2DGradEXT(map, uv, uv, uv);
    gl_FragData[0] = gl_Color; // error: is not available in GLSL ES 100
    gl_FragData[0].x = 1.0f; // error: a suffix on a float
}
