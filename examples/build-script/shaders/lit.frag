#version 450
#include "color.glsl"

struct Light {
    vec3 direction;
    bool is_on;
    vec3 color;
};

layout(set = 0, binding = 1) uniform Lights {
    mat3 rotation;
    Light lights[4];
};

layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LIGHTS; i++) {
        if (lights[i].is_on) {
            sum += lights[i].color * max(dot(rotation * normal, lights[i].direction), 0.0);
        }
    }
    color = vec4(encode(sum), 1.0);
}
