#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
in gl_PerVertex {
    layout(xfb_offset = 0) vec4 gl_Position; // error: takes no such qualifier
    float gl_PointSize;
    float gl_PointSize; // error: has this member already
} gl_in[];
invariant out gl_PerVertex { vec4 gl_Position; }; // error: takes no such qualifier
layout(location = 0) in Given { layout(stream = 0) float weight; } given[]; // error: is for outputs
void main() {}
