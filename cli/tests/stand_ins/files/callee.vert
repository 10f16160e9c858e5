#version 450
#define SCALE 3.0
layout(binding = 0) uniform Camera { mat4 view; } camera;
layout(binding = 1) uniform Model { mat4 world; };
layout(location = 0) in vec4 position;
vec4 place(float scale) { return camera.view[0] + world * position * scale * SCALE; }
