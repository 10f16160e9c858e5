#version 330
void main() { float readonly, coherent, buffer, patch, sample, precise; }
