// Unread, constant and repeated lanes go, and the rest is packed by interpolation.
// set: optimize=performance
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
layout(location = 1) in vec4 q;
out Data { vec4 uv; vec3 normal; float unread; };
out vec2 swapped;
out float fog;
flat out float same_but_flat;
out vec4 white;
void main() {
  uv = vec4(p.xy, 0.0, 1.0); normal = q.xyz; unread = sin(p.x);
  swapped = p.yx; fog = p.z; same_but_flat = p.z; white = vec4(1.0);
}
// stage: b.frag
#version 450
layout(location = 0) out vec4 color;
in Data { vec4 uv; vec3 normal; float unread; };
in vec2 swapped;
in float fog;
flat in float same_but_flat;
in vec4 white;
void main() { color = uv * white + vec4(swapped, fog, same_but_flat) * normal.z; }
// expect:
//   a.vert
//     in 0.0 vec4 p
//     in 1.0 vec4 q
//     out 0.0 vec2 Data.uv
//     out 0.2 float Data.normal
//     out 0.3 float fog
//     out 1.0 float same_but_flat
//   b.frag
//     in 0.0 vec2 Data.uv
//     in 0.2 float Data.normal
//     in 0.3 float fog
//     in 1.0 float same_but_flat
//     out 0.0 vec4 color
