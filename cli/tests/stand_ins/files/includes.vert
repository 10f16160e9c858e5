#version 450
#extension GL_GOOGLE_include_directive : require
#include "nested/first.glsl"
#include <with space.glsl>
void main() { gl_Position = vec4(FIRST, SECOND, TOP, SPACED); }
