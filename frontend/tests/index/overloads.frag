#version 450
// show: definitions references built-ins
float half_of(float early);
float half_of(float x) { return x / 2; }
vec2 half_of(vec2 x) { return x / 2; }
void main() {
    half_of(1);
    half_of(vec2(1));
    max(vec3(1), 2);
}
// expect:
//   definitions:
//     3:7 `half_of` is the function half_of, global
//     3:21 `early` is the variable early, in no scope
//     4:7 `half_of` is the function half_of, global
//     4:21 `x` is the variable x, in scope 0
//     5:6 `half_of` is the function half_of, global
//     5:19 `x` is the variable x, in scope 1
//     6:6 `main` is the function main, global
//   references:
//     4:33 `x` -> [4:21]
//     5:31 `x` -> [5:19]
//     7:5 `half_of` -> [3:7, 4:7]
//     8:5 `half_of` -> [5:6]
//   built-ins:
//     9:5 vec3 max(vec3, float)
