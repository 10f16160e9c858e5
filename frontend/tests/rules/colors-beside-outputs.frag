#version 330
// flags: --target-env=opengl
layout(location = 3) out vec4 glow;
void main() {
    glow = vec4(0);
    gl_FragData[0] = vec4(1); // error: cannot use both `gl_FragData` and `glow`
}
