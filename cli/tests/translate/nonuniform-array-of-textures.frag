// run: --emit=webgpu -o -
// The pixels of a quad may choose differently, so all of them sample each texture.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D maps[2];
layout(binding = 1) uniform sampler linear;
layout(location = 0) out vec4 color;
void main() { color = texture(nonuniformEXT(sampler2D(maps[int(gl_FragCoord.x) & 1], linear)), gl_FragCoord.xy); }
// expect:
