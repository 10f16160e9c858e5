#version 410
void main() {
    gl_SampleMask[gl_SampleMaskIn.length() - 1] = 0;
    gl_SampleMask[1] = 0; // error: out of range
}
