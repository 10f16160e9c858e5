#version 450
#pragma shader_stage(vertex)
layout(location = 0) in vec3 position;
layout(location = 0) out vec2 uv;
layout(binding = 0) uniform Camera { mat4 view_projection; };
void main() {
    uv = position.xy * 0.5 + 0.5;
    gl_Position = view_projection * vec4(position, 1.0);
}
// expect:
//   -O0: 58
//   -O: 59
