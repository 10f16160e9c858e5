#version 450
#extension GL_EXAMPLE_absent : warn
void main() {}
