#version 450
#include "lib/lights.glsl"
layout(constant_id = 3) const float AMBIENT = 0.1;
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, uv) * (AMBIENT + light());
}
