#version 460
#extension GL_KHR_compute_shader_derivatives : require
layout(binding = 0) buffer Data { float value; };
layout(binding = 1) uniform sampler2D picture;
void main() {
    value = texture(picture, vec2(value)).x;
    value = fwidth(value); // error: declares no derivative group
}
