layout(location = 0) out highp vec4 shadertoyColor;

void main() {
    shadertoyColor = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(shadertoyColor, vec2(gl_FragCoord));
}
