#version 450
// flags: --target-env=opengl
layout(location = 0) uniform vec4 tint = vec4(1);
layout(location = 0) uniform float again; // error: used twice
layout(binding = 0) uniform atomic_uint first, second;
layout(binding = 0, offset = 4) uniform atomic_uint third; // error: share offset 4
layout(set = 1, binding = 0) uniform sampler2D in_set; // error: no descriptor sets
layout(push_constant) uniform P { int pushed; }; // error: under Vulkan
void main() { int texture2D, sampler; }
