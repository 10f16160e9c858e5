#version 450
const float PERIOD = 0.0;
const vec2 PHASE = mod(vec2(1.5, 2.0), PERIOD);
const float OTHERS = pow(-1.0, 0.5) + sqrt(-1.0) + log(0.0) + normalize(vec2(0.0)).x + clamp(1.0, 2.0, 0.0);
shared float sized[int(mod(-1.0, 3.0))];
void main() { sized[2] = 0.0; } // error: out of range
