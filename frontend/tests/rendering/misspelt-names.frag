#version 450
struct Light { vec3 direction; };
layout(locaton = 0) const int a = 1;
void main() {
    Light light;
    vec3 toward = ligth.direction + light.directon;
}
// expect:
//   misspelt-names.frag:3: error: unknown layout qualifier `locaton`
//     --> misspelt-names.frag:3:8
//     |
//   3 | layout(locaton = 0) const int a = 1;
//     |        ^^^^^^^
//     |
//     = help: did you mean `location`?
//   misspelt-names.frag:6: error: cannot find the variable `ligth`
//     --> misspelt-names.frag:6:19
//     |
//   6 |     vec3 toward = ligth.direction + light.directon;
//     |                   ^^^^^ not declared
//     |
//     = help: did you mean `light`?
//   misspelt-names.frag:6: error: `Light` has no field `directon`
//     --> misspelt-names.frag:6:43
//     |
//   2 | struct Light { vec3 direction; };
//     |        ----- declared here
//   6 |     vec3 toward = ligth.direction + light.directon;
//     |                                           ^^^^^^^^ unknown field
//     |
//     = help: did you mean `direction`?
