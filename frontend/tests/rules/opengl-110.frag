// flags: --dialect=opengl
varying vec2 uv;
uniform sampler2D map;
uniform sampler2DShadow depths;
uniform float gain = 2.0; // error: a uniform's initializer is not available
in vec2 late; // error: `in` or `out` on a global
attribute vec4 position; // error: cannot be used in a fragment shader
struct Outer { struct Inner { float x; } inner; };
float flat, uint, layout, texture, shared, texture3D;
float sizeof; // error: reserved word
void fill(out float values[2]) {} // error: an array as an `out` parameter
float floor(float a, float b) { return a; }

float glow = 1.0, step = 2.0;
float glow(float x) { return step(step, x) * glow; }
const float fill = 0.0;

void main() {
    glow = glow(fill);
    float a[2], b[2];
    float whole = 1; // error: cannot convert `int` to `float`
    int rest = 5 % 2; // error: `%` is not available
    int bits = ~1; // error: `~` is not available
    a = b; // error: assigning an array
    const float root = sqrt(2.0); // error: not constant
    mat3 part = mat3(gl_ModelViewMatrix); // error: a matrix from a matrix
    floor(1.5); // error: no function matches
    trunc(1.5); // error: is not available in GLSL 110
    gl_LightSourceParameters light = gl_LightSource[1];
    gl_FragColor = texture2D(map, uv) * shadow2D(depths, gl_TexCoord[1].xyz) * light.diffuse * gl_Color;
    texture2DLod(map, uv, 1.0); // error: is not available in GLSL 110
}
