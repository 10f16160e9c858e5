#version 450
#extension GL_EXT_control_flow_attributes : require
// Marches a distance field, and shades with a normal and a soft shadow.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

float box(vec3 p, vec3 size) {
    vec3 q = abs(p) - size;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float scene(vec3 p) {
    vec3 cell = vec3(mod(p.x, 2.0) - 1.0, p.y, mod(p.z, 2.0) - 1.0);
    return min(min(box(cell, vec3(0.3)), length(cell - vec3(0.0, 0.5, 0.0)) - 0.3), p.y + 0.4);
}

float march(vec3 origin, vec3 direction) {
    float t = 0.02;
    for (int i = 0; i < 48; i++) {
        float d = scene(origin + direction * t);
        if (d < 0.002) return t;
        t += d;
        if (t > 20.0) break;
    }
    return -1.0;
}

void main() {
    vec3 eye = vec3(0.2, 1.5, 0.0), direction = normalize(vec3(uv.x - 0.5, uv.y - 0.9, 1.0));
    float t = march(eye, direction);
    color = vec4(0.5, 0.7, 1.0, 1.0);
    if (t < 0.0) return;
    vec3 p = eye + direction * t, sun = normalize(vec3(1.0, 2.0, -1.0));
    vec2 e = vec2(0.01, 0.0);
    vec3 normal = normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
    color.rgb = vec3(max(dot(normal, sun), 0.0));
    if (march(p + normal * 0.01, sun) > 0.0) color.rgb *= 0.3;
}
