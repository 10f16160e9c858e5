#version 310 es
layout(local_size_x = 4 * 4) in; // error: not a literal
layout(binding = 0) buffer Row { int a; } row[2];
layout(binding = 2) buffer Grid { int b; } grid[2][2]; // error: no arrays of arrays of blocks
void main() {}
