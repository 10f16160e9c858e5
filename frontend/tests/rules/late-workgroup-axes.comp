#version 450
layout(local_size_x_id = 0) in;
shared float row[gl_WorkGroupSize.x];
layout(local_size_y = 4) in;
layout(local_size_y_id = 1) in;
const uvec2 FACE = gl_WorkGroupSize.xz;
const uint WIDTH = gl_WorkGroupSize.x;
layout(local_size_z = 2) in; // error: has been read
void main() {}
