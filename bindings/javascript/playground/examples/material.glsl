#version 450

layout(constant_id = 0) const float AMBIENT = 0.1;

layout(set = 0, binding = 0) uniform Sun {
    vec3 direction;
    vec3 color;
} sun;
layout(set = 1, binding = 0) uniform sampler2D albedo;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float facing = max(dot(normalize(normal), -sun.direction), 0.0);
    vec4 surface = texture(albedo, uv);
    color = vec4(surface.rgb * (AMBIENT + facing * sun.color), surface.a);
}
