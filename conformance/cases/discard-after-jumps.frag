#version 450
// A jump can avoid a discard, so the work before the jump stays.
layout(location = 0) out vec4 color;
void shade(int column) {
    color.r = 1.0;
    if (column == 0) return;
    for (int tries = 0; tries < 2; tries++) {
        color.g += 1.0;
        if (column == 1) continue;
        if (column == 2) break;
        color.b = 7.0;
        discard;
    }
}
void main() {
    color = vec4(0.0);
    shade(int(gl_FragCoord.x));
}
// pixel 0 1: 1.0 0.0 0.0 0.0
// pixel 1 1: 1.0 2.0 0.0 0.0
// pixel 2 1: 1.0 1.0 0.0 0.0
// pixel 3 1: -1.0 -1.0 -1.0 -1.0
