#version 450
float shade(vec3 normal) { return normal.z; }
float shade(vec3 normal, float gain) { return normal.z * gain; }
void main() { shade(vec2(1), 2); }
// expect:
//   candidates.frag:4: error: no function matches the call `shade(vec2, int)`
//     --> candidates.frag:4:15
//     |
//   2 | float shade(vec3 normal) { return normal.z; }
//     |       ----- candidate: `shade(vec3)`
//   3 | float shade(vec3 normal, float gain) { return normal.z * gain; }
//     |       ----- candidate: `shade(vec3, float)`
//   4 | void main() { shade(vec2(1), 2); }
//     |               ^^^^^
