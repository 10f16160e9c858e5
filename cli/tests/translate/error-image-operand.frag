// run: --emit=wgsl -o -
// naga would drop the offset without a word.
#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(location = 0) flat in ivec2 offset;
layout(location = 0) out vec4 color;
void main() { color = textureGatherOffset(albedo, vec2(0), offset); }
// expect:
//   error-image-operand.frag:7: error: cannot translate to WGSL: it has no offset for a sample, other than a constant from -8 to 7 in two or three dimensions
//   1 error generated.
