#version 450
layout(location = 0) in vec2 low;
layout(location = 0, component = 2) in vec2 high;
layout(location = 0, component = 1) in float clash; // error: used twice
layout(location = 1) flat in dvec3 wide;
layout(location = 2) in float after_wide; // error: used twice
layout(location = 3) in float one;
layout(location = 3, component = 1) flat in int other; // error: differ in component type
layout(location = 4, component = 3) in vec2 spills; // error: fits in the rest
layout(location = 5) in int integer; // error: must be `flat`
layout(location = 6) flat in bool flag; // error: cannot hold a `bool`
layout(location = 7) flat smooth in float both; // error: contradicts
layout(location = 8) in float given = 1.0; // error: cannot have this initializer
layout(location = 9, binding = 0) in float bound; // error: `binding` is for
in float unplaced; // error: needs `layout(location
layout(location = 0) out mat2 matrix; // error: cannot be a matrix
layout(location = 4) flat out vec4 flat_output; // error: no interpolation qualifier
shared int group; // error: cannot be used in a fragment shader
float gl_own; // error: gl_own
void main() {}
