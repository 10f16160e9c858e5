// run: --emit=webgpu -o -
#version 450
layout(binding = 0) uniform sampler2D maps[17];
layout(location = 0) out vec4 color;
void main() { color = texture(maps[3], gl_FragCoord.xy); }
// expect:
//   error-long-array-of-textures.frag:3: error: cannot translate to WGSL: browsers have no array of resources, such as `maps`; --emit=wgsl is for wgpu, which does
//   1 error generated.
