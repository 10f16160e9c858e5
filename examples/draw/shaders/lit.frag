#version 450
#include "scene.glsl"

in vec2 uv;
in vec3 normal;

layout(location = 0) out vec4 color;

void main() {
    vec3 light = vec3(0.05);
    for (int i = 0; i < scene.lights.length(); i++) {
        light += scene.lights[i].color * max(dot(normal, normalize(scene.lights[i].direction)), 0.0);
    }
    vec2 square = floor(uv * 2.0);
    color = vec4(light * mix(0.45, 1.0, mod(square.x + square.y, 2.0)), 1.0);
}
