#version 410
layout(location = 0) out vec4 color;
void main() {
    gl_FragColor = vec4(1); // error: location 0 is used twice
    gl_SampleMask[gl_SampleMaskIn.length() - 1] = 0;
    gl_SampleMask[1] = 0; // error: out of range
}
