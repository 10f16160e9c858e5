#version 450
// run: compile
// define: __ENGINE__=1
#define __OWN __ENGINE__
void main() {}
// expect:
//   reserved-names-from-the-caller.vert:4: warning: names with two underscores in a row are reserved: `__OWN`
//     --> reserved-names-from-the-caller.vert:4:9
//     |
//   4 | #define __OWN __ENGINE__
//     |         ^^^^^
