// Any number but zero is true in a block, and a copy writes it as 1.
#version 450
layout(binding = 0) buffer Data { bool from[1], to[1]; };
void main() { to = from; }
