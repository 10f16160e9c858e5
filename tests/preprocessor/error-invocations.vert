#version 450
#define PAIR(a, b) a ## b
PAIR(1)
PAIR(+, -)
PAIR(1,
// expect:
//   error-invocations.vert:3: error: this use of `PAIR` has 1 argument, but the macro takes 2
//     --> error-invocations.vert:3:1
//     |
//   2 | #define PAIR(a, b) a ## b
//     |         ---- defined here
//   3 | PAIR(1)
//     | ^^^^
//   error-invocations.vert:4: error: pasting `+` and `-` does not give one token
//     --> error-invocations.vert:4:1
//     |
//   2 | #define PAIR(a, b) a ## b
//     |         ---- in the expansion of this macro
//   4 | PAIR(+, -)
//     | ^^^^^^^^^^
//   error-invocations.vert:6: error: this use of `PAIR` has no closing parenthesis
//     --> error-invocations.vert:5:1
//     |
//   2 | #define PAIR(a, b) a ## b
//     |         ---- defined here
//   5 | PAIR(1,
//     | ^^^^
