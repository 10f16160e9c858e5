#version 450
layout(binding = 0) uniform Good { vec3 a; layout(offset = 32) float c; layout(offset = 12) float b; };
layout(binding = 1, std140) uniform Odd { layout(offset = 2) float odd; }; // error: multiple of 4
layout(binding = 2) uniform Overlap { vec4 whole; layout(offset = 8) float part; }; // error: lies within
layout(binding = 3) uniform Handle { sampler2D inside; }; // error: cannot hold a sampler
layout(binding = 4, std430) uniform Tight { float tight; }; // error: not available
layout(binding = 5) uniform Good { float second; }; // error: two blocks of one interface
layout(binding = 6) buffer Good { float third; };
layout(binding = 7) buffer Twice { int n; int n; }; // error: declared twice
layout(push_constant, binding = 8) uniform Pushed { int pushed; }; // error: no `set` or `binding`
layout(binding = 9, r32f) uniform iimage2D mismatched; // error: does not fit
layout(binding = 10) uniform image2D unformatted; // error: has no format
layout(binding = 11, shared) uniform Driver { float driver; }; // error: SPIR-V needs
layout(bindng = 12) writeonly uniform image2D misspelt[1]; // error: unknown layout qualifier
uniform float loose; // error: must be in a block
buffer float alone; // error: is for blocks
layout(local_size_x = 0) in; // error: from 1 to
layout(local_size_y = 2) in;
layout(local_size_y = 4) in; // error: contradicts
layout(local_size_z = 65) in; // error: more than the limit
void main() { sampler2D local; } // error: only be a uniform or a parameter
