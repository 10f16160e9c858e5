// Loose uniforms in both stages, initializers, and varyings that the stages declare in different orders.
//--- vert
#version 120
uniform mat3 turn;
uniform float shared_gain;
attribute vec3 tint;
attribute vec4 position;
varying vec3 first;
varying float second;
void main() { gl_Position = position; first = turn * tint; second = shared_gain * tint.x; }
//--- frag
#version 120
struct Lamp { vec3 color; float powers[2]; };
uniform float shared_gain;
uniform Lamp lamps[2];
uniform bool is_lit;
uniform int count;
uniform mat2x3 presetBasis = mat2x3(0.1, 0.2, 0.3, 0.4, 0.5, 0.6);
uniform Lamp presetLamp = Lamp(vec3(0.5, 0.25, 1), float[](0.125, 0.75));
varying float second;
varying vec3 first;
void main() {
    vec3 sum = lamps[0].color * lamps[1].powers[1] + lamps[1].color * first + presetBasis * vec2(second, 1);
    gl_FragColor = vec4(sum + presetLamp.color * presetLamp.powers[1], shared_gain + count + (is_lit ? 0.5 : 0.0));
}
