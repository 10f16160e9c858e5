#version 450
// flags: --target-env=opengl
layout(pixel_center_integer) in vec4 gl_FragCoord;
layout(pixel_center_integer) in vec4 gl_FragCoord;
in vec4 gl_FragCoord; // error: must have the same layout
layout(pixel_center_integer, origin_upper_left) in vec4 gl_FragCoord; // error: must have the same layout
smooth out float gl_FragDepth; // error: cannot change this built-in's qualifiers
out float gl_FragDepth;
void push_back() { gl_FragDepth = 1.0; }
out float gl_FragDepth;
layout(depth_greater) out float gl_FragDepth; // error: before it is used
layout(std430) in float gl_CullDistance[1]; // error: cannot change this built-in's qualifiers
invariant in float gl_CullDistance[1]; // error: `invariant` is for outputs
in float gl_ClipDistance[];
in float gl_ClipDistance[3];
in float gl_ClipDistance[3]; // error: has a size already
smooth in int gl_Layer; // error: cannot change this built-in's qualifiers
void main() {}
