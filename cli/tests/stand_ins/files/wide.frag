#version 450
layout(location = 20) out vec4 color;
void main() { color = vec4(1); }
