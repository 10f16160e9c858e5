#version 450
layout(location = 0) in float early[];
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 1) in float late[];
layout(location = 2) in float wrong[2]; // error: gives it 3 elements
layout(location = 3) in float single; // error: must be an array
layout(lines) in; // error: contradicts
layout(line_strip) in; // error: does not go with
layout(location = 0, points) out float attached; // error: stands alone
int check[early.length() == 3 && late.length() == 3 ? 1 : -1];
void main() {}
