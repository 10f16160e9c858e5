#version 450
layout(location = 0) out int other;
void main() {}
