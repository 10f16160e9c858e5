// Automatic bindings and the default block are the same in each stage.
// set: auto-bind-uniforms=true vulkan-rules-relaxed=true
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
struct Light { vec3 direction; float power[2]; };
uniform mat4 view;
uniform Light light;
uniform sampler2D heights;
uniform Shared { float time; };
out float unread;
void main() { gl_Position = view * p * time * light.power[1]; unread = textureLod(heights, p.xy, 0.0).x; }
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D albedo;
uniform Shared { float time; } shared_data;
uniform float gain;
uniform mat4 view;
void main() { color = view * texture(albedo, vec2(gain, shared_data.time)); }
// expect:
//   a.vert
//     in 0.0 vec4 p
//     out 0.0 float unread
//     binding 0.1 gl_DefaultUniformBlock view@0 light@64 gain@112
//     binding 0.2 heights
//     binding 0.3 Shared time@0
//   b.frag
//     out 0.0 vec4 color
//     binding 0.0 albedo
//     binding 0.1 gl_DefaultUniformBlock view@0 light@64 gain@112
//     binding 0.3 shared_data time@0
