#version 410
layout(location = 0) out vec4 color;
void main() {
    gl_FragColor = vec4(1); // error: cannot use both `gl_FragColor` and `color`
    color = vec4(0);
}
