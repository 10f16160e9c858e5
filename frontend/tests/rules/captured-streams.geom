#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
layout(stream = 2) out;
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out float speed;
layout(location = 1, xfb_buffer = 1, stream = 0) out float uncaptured;
layout(location = 2, xfb_buffer = 2, xfb_offset = 0, stream = 0) out float mass;
layout(location = 3, xfb_buffer = 2) out Extra { layout(xfb_offset = 8) float spin; }; // error: outputs of two streams
void main() {}
