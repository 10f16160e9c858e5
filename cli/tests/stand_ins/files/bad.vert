#version 450
void main() {
    gl_Position = missing;
}
