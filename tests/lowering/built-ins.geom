// show: OpCapability BuiltIn
// code: no
// A member of gl_PerVertex brings its capability only when it is used.
#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
void main() { gl_PointSize = 1.0; gl_ViewportIndex = 1; EmitVertex(); }
// expect:
//   OpCapability Geometry
//   OpCapability GeometryPointSize
//   OpCapability MultiViewport
//   OpMemberDecorate %gl_PerVertex 0 BuiltIn Position
//   OpMemberDecorate %gl_PerVertex 1 BuiltIn PointSize
//   OpMemberDecorate %gl_PerVertex 2 BuiltIn ClipDistance
//   OpMemberDecorate %gl_PerVertex 3 BuiltIn CullDistance
//   OpDecorate %gl_ViewportIndex BuiltIn ViewportIndex
