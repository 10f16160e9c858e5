#version 450
in float gl_ClipDistance[2];
in vec2 gl_CullDistance[2]; // error: has the type `float`
layout(depth_greater) out float gl_FragDepth;
layout(depth_less) out float gl_FragDepth; // error: contradicts an earlier one
flat out float gl_FragDepth; // error: cannot change this built-in's qualifiers
in bool gl_FrontFacing; // error: cannot be redeclared
in float gl_Mine; // error: are reserved
void main() {
    gl_FragDepth = gl_FragCoord.z + gl_ClipDistance[1];
    gl_ClipDistance[2]; // error: out of range
    gl_FragColor; // error: before 420
}
layout(pixel_center_integer) in vec4 gl_FragCoord; // error: before it is used
