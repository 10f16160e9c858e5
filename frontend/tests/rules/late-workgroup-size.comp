#version 450
layout(local_size_x = 8) in;
const uvec3 SIZE = gl_WorkGroupSize;
layout(local_size_x = 8, local_size_y = 1) in;
layout(local_size_z = 4) in; // error: has been read
layout(local_size_x_id = 0) in; // error: has been read
void main() {}
