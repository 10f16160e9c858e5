// The direction of an interpolation offset.
//--- vert
#version 400
in vec4 position;
in vec2 corner;
noperspective out vec2 uv;
void main() { gl_Position = position; uv = corner; }
//--- frag
#version 400
noperspective in vec2 uv;
out vec4 color;
void main() {
    color = vec4(uv, 40.0 * (interpolateAtOffset(uv, vec2(0.125, 0.25)) - uv));
}
