#version 450
#define SAME(x) x + 1
#define SAME(x)  x /* */ + 1 // only the amount of white space differs
#define SAME(x) x+1
#define GL_MINE
#define TWINS(a, a)
#define MANY(...)
#define LONE(a) # b
#define EDGE(a) a ##
#undef SAME extra
// expect:
//   error-definitions.vert:4: error: macro `SAME` is redefined differently
//     --> error-definitions.vert:4:9
//     |
//   3 | #define SAME(x)  x /* */ + 1 // only the amount of white space differs
//     |         ---- first defined here
//   4 | #define SAME(x) x+1
//     |         ^^^^
//     |
//     = help: `#undef` it first
//   error-definitions.vert:5: error: `#define` cannot change the reserved name `GL_MINE`
//     --> error-definitions.vert:5:9
//     |
//   5 | #define GL_MINE
//     |         ^^^^^^^
//   error-definitions.vert:6: error: macro parameter `a` is declared twice
//     --> error-definitions.vert:6:18
//     |
//   6 | #define TWINS(a, a)
//     |                  ^
//   error-definitions.vert:7: error: GLSL has no variadic macros
//     --> error-definitions.vert:7:14
//     |
//   7 | #define MANY(...)
//     |              ^
//   error-definitions.vert:8: error: `#` must be followed by a macro parameter
//     --> error-definitions.vert:8:17
//     |
//   8 | #define LONE(a) # b
//     |                 ^
//   error-definitions.vert:9: error: `##` needs a token after it
//     --> error-definitions.vert:9:19
//     |
//   9 | #define EDGE(a) a ##
//     |                   ^^
//   error-definitions.vert:10: error: unexpected `extra` at the end of `#undef`
//      --> error-definitions.vert:10:13
//      |
//   10 | #undef SAME extra
//      |             ^^^^^
