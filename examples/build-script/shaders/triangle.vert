#version 450

layout(location = 0) out vec3 tint;

void main() {
    tint = vec3(equal(ivec3(gl_VertexIndex), ivec3(0, 1, 2)));
    gl_Position = vec4(tint.g - tint.r, 1.0 - 2.0 * tint.b, 0.0, 1.0);
}
