// `shared` and `packed` blocks, a counter, and three kinds of resource at binding 0. Every packing agrees on these blocks.
//--- vert
#version 420
layout(shared, binding = 0) uniform Frame { vec3 shift; float scale; mat4 turn; };
layout(location = 3) in vec4 position;
in vec2 corner;
out vec2 uv;
void main() { gl_Position = position; uv = mat2(turn) * corner * scale + shift.xy * 0.1; }
//--- frag
#version 420
layout(packed) uniform Paint { vec4 tint; };
layout(binding = 0) uniform sampler2D map;
layout(binding = 0, offset = 8) uniform atomic_uint hits;
in vec2 uv;
out vec4 color;
void main() { color = texture(map, uv) * tint + uintBitsToFloat(atomicCounter(hits)); }
