#version 450

layout(push_constant) uniform Camera {
    mat4 view_projection;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 0) out vec3 normal;
layout(location = 1) out float depth;

void main() {
    gl_Position = view_projection * vec4(position, 1);
    normal = vertex_normal;
    depth = gl_Position.w;
}
