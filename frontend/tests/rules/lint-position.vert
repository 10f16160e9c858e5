#version 450
// flags: -Wlints
void place() { gl_Position.xy = vec2(0); }
void main() { place(); }
