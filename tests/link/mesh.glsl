// A mesh shader loses unread outputs of both kinds.
// set: optimize=performance target-env=vulkan1.3
// stage: a.mesh
#version 450
#extension GL_EXT_mesh_shader : require
layout(triangles, max_vertices = 3, max_primitives = 1) out;
out vec4 unread[], tint[];
perprimitiveEXT out vec4 unread_face[], face[];
void main() { SetMeshOutputsEXT(3, 1); unread[0] = vec4(0); tint[0] = vec4(1); unread_face[0] = vec4(2); face[0] = vec4(3); }
// stage: b.frag
#version 450
#extension GL_EXT_mesh_shader : require
layout(location = 0) out vec4 color;
in vec4 tint;
perprimitiveEXT in vec4 face;
void main() { color = tint * face; }
// expect:
//   a.mesh
//     out 1.0 vec4 tint
//     out 3.0 vec4 face
//   b.frag
//     in 1.0 vec4 tint
//     in 3.0 vec4 face
//     out 0.0 vec4 color
