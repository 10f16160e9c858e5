#version 120
// flags: --dialect=opengl
uniform float gains[2] = float[](1, 2);
uniform sampler2D map;
attribute vec4 corners[2]; // error: a vertex input that is an array
varying vec4 gl_TexCoord[3];
varying int count; // error: holds integers
float half_of(int x) { return x / 2; } // error: converting a returned value
float unnamed(float) { return 1.0; } // error: needs a name

void main() {
    float nested(); // error: only GLSL 110
    int least = min(1, 2); // error: cannot convert `float` to `int`
    float unsigned_one = 1u; // error: an unsigned literal
    int id = gl_VertexID; // error: is not available in GLSL 120
    gl_TexCoord[2] = texture2DLod(map, gl_MultiTexCoord0.st, 0) * (1, gains.length());
    gl_Position = ftransform();
}
