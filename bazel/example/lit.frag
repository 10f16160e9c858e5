#version 450
#include <lights.glsl>

layout(location = 0) in vec3 normal;
layout(location = 1) in float depth;
layout(location = 0) out vec4 color;

void main() {
    vec3 light = vec3(0);
    for (int i = 0; i < LIGHTS; i++) {
        light += lights[i].color * max(dot(normalize(normal), lights[i].direction), 0.0);
    }
#ifdef FOG
    light = mix(vec3(0.5), light, exp(-0.01 * depth));
#endif
    color = vec4(pow(light, vec3(1.0 / GAMMA)), 1);
}
