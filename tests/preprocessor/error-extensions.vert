// run: compile
#version 450
#extension GL_EXT_made_up : enable
void main() { first = 1; }
#extension GL_EXT_made_up : require
// expect:
//   error-extensions.vert:3: warning: '#extension' : extension not supported: GL_EXT_made_up
//     --> error-extensions.vert:3:12
//     |
//   3 | #extension GL_EXT_made_up : enable
//     |            ^^^^^^^^^^^^^^
//   error-extensions.vert:4: error: cannot find the variable `first`
//     --> error-extensions.vert:4:15
//     |
//   4 | void main() { first = 1; }
//     |               ^^^^^ not declared
//   error-extensions.vert:5: error: '#extension' : extension not supported: GL_EXT_made_up
//     --> error-extensions.vert:5:12
//     |
//   5 | #extension GL_EXT_made_up : require
//     |            ^^^^^^^^^^^^^^
