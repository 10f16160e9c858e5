#version 450
// show: references
#error stop
int a;
void main() { a; missing; }
// expect:
//   references:
//     5:15 `a` -> [4:5]
//   line 3: #error stop
