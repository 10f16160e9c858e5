#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 tint;
layout(binding = 0) uniform Camera { mat4 view; } camera;
void main() {
    tint = position;
    gl_Position = camera.view * position;
}
