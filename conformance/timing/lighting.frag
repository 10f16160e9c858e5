#version 450
#extension GL_EXT_control_flow_attributes : require
// Physically based shading under 16 lights.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
struct Light { vec4 position, color; };
layout(binding = 3) uniform Scene { vec4 eye, material; Light lights[16]; };
layout(binding = 4) uniform sampler2D albedo;

float distribution(float cosine, float roughness) {
    float a2 = pow(roughness, 2.0) * pow(roughness, 2.0), d = cosine * cosine * (a2 - 1.0) + 1.0;
    return a2 / (3.14159 * d * d + 0.001);
}

float shadowing(float cosine, float roughness) {
    float k = pow(roughness + 1.0, 2.0) / 8.0;
    return cosine / (cosine * (1.0 - k) + k);
}

vec3 shade(Light light, vec3 p, vec3 n, vec3 base) {
    vec3 v = normalize(eye.xyz + 2.0 - p), l = normalize(light.position.xyz - p), h = normalize(v + l);
    float nl = max(dot(n, l), 0.0), nv = max(dot(n, v), 0.0);
    if (nl == 0.0) return vec3(0.0);
    vec3 f0 = mix(vec3(0.04), base, material.x), f = f0 + (1.0 - f0) * pow(1.0 - max(dot(h, v), 0.0), 5.0);
    float specular = distribution(dot(n, h), material.y) * shadowing(nl, material.y) * shadowing(nv, material.y);
    return ((1.0 - f) * base / 3.14159 + f * specular / (4.0 * nl * nv + 0.001)) * light.color.rgb * nl;
}

void main() {
    vec3 p = vec3(uv, 0.0), n = normalize(texture(albedo, uv).xyz + vec3(0.0, 0.0, 1.0));
    color = vec4(0.0, 0.0, 0.0, texture(albedo, uv).a);
    for (int i = 0; i < 16; i++) color.rgb += shade(lights[i], p, n, texture(albedo, uv).rgb);
    color.rgb = pow(color.rgb / (color.rgb + 1.0), vec3(1.0 / 2.2));
}
