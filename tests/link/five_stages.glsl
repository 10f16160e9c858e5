// What the fragment shader ignores goes from every stage, but for what another invocation reads.
// set: optimize=performance
// stage: a.vert
#version 450
layout(location = 0) in vec4 p;
out V { vec4 used, unused; } v;
out float exchanged_in;
void main() { v.used = p; v.unused = -p; exchanged_in = p.x; }
// stage: b.tesc
#version 450
layout(vertices = 3) out;
in V { vec4 used, unused; } v[];
in float exchanged_in[];
out vec4 c_used[], c_unused[];
out float exchanged[];
patch out float unread_patch;
void main() {
  exchanged[gl_InvocationID] = exchanged_in[gl_InvocationID];
  barrier();
  c_used[gl_InvocationID] = v[gl_InvocationID].used * exchanged[0];
  c_unused[gl_InvocationID] = v[gl_InvocationID].unused;
  unread_patch = 1.0;
}
// stage: c.tese
#version 450
layout(triangles) in;
in vec4 c_used[], c_unused[];
out vec4 e_used, e_unused;
void main() { e_used = c_used[0]; e_unused = c_unused[0]; }
// stage: d.geom
#version 450
layout(points) in;
layout(points, max_vertices = 2) out;
in vec4 e_used[], e_unused[];
out float first, second;
out vec4 g_unused;
void main() {
  first = e_used[0].x; g_unused = e_unused[0]; EmitVertex();
  second = e_used[0].x; EmitVertex();
}
// stage: e.frag
#version 450
layout(location = 0) out vec4 color;
in float first, second;
in vec4 g_unused;
void main() { color = vec4(first, second, 0.0, 1.0); }
// expect:
//   a.vert
//     in 0.0 vec4 p
//     out 0.0 vec4 V.used
//     out 2.0 float exchanged_in
//   b.tesc
//     in 0.0 vec4 V.used
//     in 2.0 float exchanged_in
//     out 0.0 vec4 c_used
//     out 2.0 float exchanged
//   c.tese
//     in 0.0 vec4 c_used
//     out 0.0 vec4 e_used
//   d.geom
//     in 0.0 vec4 e_used
//     out 0.0 float first
//     out 0.1 float second
//   e.frag
//     in 0.0 float first
//     in 0.1 float second
//     out 0.0 vec4 color
