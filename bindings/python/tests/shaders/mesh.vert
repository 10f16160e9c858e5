#version 450
layout(push_constant) uniform Draw { mat4 transform; };
layout(location = 0) in vec4 position;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 unread;

void main() {
    gl_Position = transform * position;
    uv = position.xy;
    unread = normalize(position.xyz);
}
