#version 450
// A derivative needs the whole quad, so it is taken where it is written even if one pixel uses it.
layout(binding = 4) uniform sampler2D ramp;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    float x = gl_FragCoord.x, y = gl_FragCoord.y;
    float across = dFdx(x * x), down = dFdy(3.0 * y), both = fwidth(x - 2.0 * y);
    float texel = texture(ramp, uv + 0.5 / 64.0).r;
    color = vec4(0.0);
    if (x > 3.0 && y < 1.0) color = vec4(across, down, both, round(texel * 255.0));
}
// pixel 3 0: 6.0 3.0 3.0 56.0
// pixel 2 0: 0.0 0.0 0.0 0.0
