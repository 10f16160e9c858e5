// flags: --dialect=webgl
uniform int count;
uniform float webgl_scale; // error: WebGL reserves

void main() {
    for (int i = 0; i < 4; i++) for (float x = 1.0; x >= 0.0; x -= 0.5) gl_Position.x += x;
    for (int i = 0; i < count; i++) {} // error: a loop has the form
    while (count > 0) {} // error: a loop has the form
    for (int i = 0; i < 4; i++) i += 1; // error: cannot change its index
}
