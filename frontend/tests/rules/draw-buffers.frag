#version 330
// flags: --target-env=opengl
void main() {
    gl_FragData[gl_FragData.length() - 1] = vec4(1);
    gl_FragData[gl_FragData.length()] = vec4(1); // error: index 8 is out of range for 8 draw buffers
}
