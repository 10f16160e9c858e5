#version 450
#extension GL_EXT_buffer_reference : require
layout(vertices = 3) out;
layout(location = 0) out Mixed { patch float a; } mixed[]; // error: for a whole block
layout(location = 1) patch out Whole { patch float b; };
layout(location = 2) out Shifted { layout(component = 3) vec2 c; } shifted[]; // error: own `location`
layout(location = 0) in Fixed { invariant vec4 d; } given[]; // error: is for outputs
layout(buffer_reference, r32f) buffer Formatted { float e; }; // error: not for a `buffer_reference` block
restrict void helper() {} // error: no such qualifier
void main() {}
