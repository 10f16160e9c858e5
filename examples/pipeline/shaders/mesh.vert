#version 450

layout(push_constant) uniform Camera { mat4 to_clip; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 surface_normal;

void main() {
    surface_normal = normal;
    gl_Position = to_clip * vec4(position, 1.0);
}
