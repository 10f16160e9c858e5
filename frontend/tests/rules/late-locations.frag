#version 330
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_enhanced_layouts : require
layout(location = 0) in float grows[]; // error: location 1 is used twice
layout(location = 1) in float next;
layout(location = 2) flat in int signed_half;
layout(location = 2, component = 1) flat in uint unsigned_half;
layout(location = 7) out vec4 last;
void main() { gl_FragData[signed_half] = last = vec4(grows[1]); } // error: cannot use both `gl_FragData` and `last`
