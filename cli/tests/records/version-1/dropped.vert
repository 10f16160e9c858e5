#version 450
layout(location = 0) out int dropped;
void main() {}
