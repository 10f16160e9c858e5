#version 450
#define SCALE 2.0
layout(binding = 0) uniform Camera { mat4 view; } camera;
layout(row_major) uniform;
vec4 place(float scale);
void main() { gl_Position = camera.view * place(SCALE); }
