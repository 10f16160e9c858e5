#version 450
// show: references
#include "absent.glsl"
#error unseen
int a;
void main() { a; missing; }
// expect:
//   references:
//     6:15 `a` -> [5:5]
//   line 3: cannot include `absent.glsl`: No such file or directory (os error 2)
