#version 450
#extension GL_EXT_control_flow_attributes : require
// Many small branches: 32 layers, each with its own blend mode and an sRGB conversion.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 3) uniform Layers { vec4 layers[32]; };

float toLinear(float x) {
    if (x <= 0.04045) return x / 12.92;
    return pow((x + 0.055) / 1.055, 2.4);
}

float overlay(float a, float b) {
    return a < 0.5 ? 2.0 * a * b : 1.0 - 2.0 * (1.0 - a) * (1.0 - b);
}

vec3 blend(int mode, vec3 a, vec3 b) {
    switch (mode) {
    case 0: return a * b;
    case 1: return 1.0 - (1.0 - a) * (1.0 - b);
    case 2: return vec3(overlay(a.r, b.r), overlay(a.g, b.g), overlay(a.b, b.b));
    default: return abs(a - b);
    }
}

void main() {
    vec3 sum = vec3(uv, 0.5);
    for (int i = 0; i < 32; i++) {
        vec3 layer = fract(layers[i].rgb + uv.xyx);
        layer = vec3(toLinear(layer.r), toLinear(layer.g), toLinear(layer.b));
        if (distance(uv, layers[i].xy) < 0.7) sum = mix(sum, blend(int(layers[i].a * 4.0), sum, layer), 0.5);
    }
    color = vec4(sum, 1.0);
}
