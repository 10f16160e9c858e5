#version 410
layout(location = 0) out vec4 color;
void main() {
    gl_FragColor = vec4(1); // error: location 0 is used twice
    color = vec4(0);
}
