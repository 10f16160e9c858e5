#version 450
// A discarded fragment leaves its pixel alone, but what it wrote to a buffer stays.
layout(binding = 2) buffer Tally { uint entered, left, steps; };
layout(location = 0) out vec4 color;
int advance(int step) {
    atomicAdd(steps, 1u);
    if (step == 1 && gl_FragCoord.y > 3.0) discard;
    return step + 1;
}
void main() {
    color = vec4(0.5);
    atomicAdd(entered, 1u);
    if (gl_FragCoord.x < 1.0) { color.r = 9.0; discard; }
    for (int step = 0; step < 3; step = advance(step)) color.g += 1.0;
    atomicAdd(left, 1u);
}
// word 0: 16 10 35
// pixel 0 0: -1.0 -1.0 -1.0 -1.0
// pixel 1 0: 0.5 3.5 0.5 0.5
// pixel 2 3: -1.0 -1.0 -1.0 -1.0
