#version 450
// flags: --target-env=opengl
layout(binding = gl_MaxCombinedTextureImageUnits - 2) uniform sampler2D last[2];
layout(binding = gl_MaxCombinedTextureImageUnits - 2) uniform sampler2D past[3]; // error: the last element
layout(binding = gl_MaxAtomicCounterBindings, offset = 4) uniform atomic_uint; // error: `binding` is not below
layout(binding = 0, location = 1) uniform atomic_uint placed; // error: has no `location`
struct Tally { atomic_uint hits; };
layout(binding = 0) uniform Tally tally; // error: cannot hold an atomic counter
void main() {}
