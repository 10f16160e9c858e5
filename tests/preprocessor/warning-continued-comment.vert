// run: compile
#version 450
// see C:\shaders\
not code
void main() {}
// expect:
//   warning-continued-comment.vert:3: warning: this comment ends with a backslash, so the next line is part of it
//     --> warning-continued-comment.vert:3:17
//     |
//   3 | // see C:\shaders
//     |                 ^
