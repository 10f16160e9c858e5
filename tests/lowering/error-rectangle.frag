#version 460
layout(binding = 0) uniform sampler2DRect unused;
layout(binding = 1) uniform isampler2DRect used;
layout(location = 0) out ivec4 color;
void main() { color = texture(used, vec2(3)); }
// expect:
//   line 3: Vulkan has no `isampler2DRect`: use `isampler2D`
