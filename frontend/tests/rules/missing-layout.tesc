#version 450 // error: must declare `layout(vertices
void main() {}
