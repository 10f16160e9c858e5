// flags: --dialect=shadertoy
void mainImage(out vec4 color, in vec2 at) {
    color = texture(iChannel1, at / iResolution.xy) * iTime;
    color.x = iFrame; // error: cannot convert `int` to `float`
}
