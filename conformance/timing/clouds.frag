#version 450
#extension GL_EXT_control_flow_attributes : require
// Value noise in octaves, fed back into itself.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

float hash(vec2 p) {
    return fract(sin(p.x * 12.9 + p.y * 78.2) * 437.5);
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = p - floor(p);
    f = vec2(f.x * f.x * (3.0 - 2.0 * f.x), f.y * f.y * (3.0 - 2.0 * f.y));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

float octaves(vec2 p) {
    float sum = 0.0, weight = 0.5;
    for (int i = 0; i < 6; i++) {
        sum += weight * noise(p);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p;
        weight *= 0.5;
    }
    return sum;
}

void main() {
    vec2 warp = vec2(octaves(uv * 4.0), octaves(uv * 4.0 + 5.2));
    color = vec4(mix(vec3(0.2, 0.4, 0.8), vec3(1.0), octaves(uv * 4.0 + 3.0 * warp)), 1.0);
}
