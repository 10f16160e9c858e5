// Each of these means more than the lanes that are plainly read.
// set: optimize=performance
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
layout(constant_id = 0) const float K = 1.0;
layout(xfb_buffer = 0, xfb_offset = 0) out vec4 captured;
invariant out vec4 fixed_value;
out vec4 per_sample, sampled_at, indexed, corners, specialized, infinite;
void main() {
  captured = p; fixed_value = p; per_sample = p; corners = vec4(1.0);
  sampled_at = vec4(p.x, 1.0, 2.0, 3.0); indexed = vec4(p.y, 1.0, 2.0, 3.0);
  specialized = vec4(K, p.zw, -p.z); infinite = vec4(uintBitsToFloat(0x7f800000u), p.xyz * 2.0);
}
// stage: b.frag
#version 450
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) out vec4 color;
sample in vec4 per_sample;
pervertexEXT in vec4 corners[];
in vec4 sampled_at, indexed, specialized, infinite;
void main() {
  color = interpolateAtOffset(sampled_at, vec2(0.1)) + indexed[gl_PrimitiveID] + corners[1].x;
  color += specialized * infinite;
}
// expect:
//   a.vert
//     in 0.0 vec4 p
//     out 0.0 vec4 captured
//     out 1.0 vec4 fixed_value
//     out 2.0 vec4 per_sample
//     out 3.0 vec4 sampled_at
//     out 4.0 vec4 indexed
//     out 5.0 vec4 corners
//     out 6.0 vec4 specialized
//     out 7.0 vec4 infinite
//   b.frag
//     in 2.0 vec4 per_sample
//     in 3.0 vec4 sampled_at
//     in 4.0 vec4 indexed
//     in 5.0 vec4 corners
//     in 6.0 vec4 specialized
//     in 7.0 vec4 infinite
//     out 0.0 vec4 color
