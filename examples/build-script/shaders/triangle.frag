#version 450
#include "color.glsl"

layout(location = 0) in vec3 tint;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(encode(tint), 1.0);
}
