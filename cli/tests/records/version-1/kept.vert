#version 450
layout(location = 0) out int kept;
void main() {}
