#version 450
#define KNOWN defined(X)
#if KNOWN
#elif 1 / 0
#elif 1.5
#elif (1
#else
#else
#endif extra
#endif
#warning no such directive
#error stop  here
#ifdef OPEN
// expect:
//   error-conditions.vert:3: error: `defined` cannot come from a macro
//     --> error-conditions.vert:3:1
//     |
//   3 | #if KNOWN
//     | ^^^^^^^^^
//   error-conditions.vert:4: error: division by zero
//     --> error-conditions.vert:4:9
//     |
//   4 | #elif 1 / 0
//     |         ^
//   error-conditions.vert:5: error: expected an integer with no suffix, found `1.5`
//     --> error-conditions.vert:5:7
//     |
//   5 | #elif 1.5
//     |       ^^^
//   error-conditions.vert:6: error: expected `)`, found the end of the line
//     --> error-conditions.vert:6:9
//     |
//   6 | #elif (1
//     |         ^
//   error-conditions.vert:8: error: `#else` after `#else`
//     --> error-conditions.vert:8:2
//     |
//   3 | #if KNOWN
//     |  -- the conditional starts here
//   8 | #else
//     |  ^^^^
//   error-conditions.vert:9: error: unexpected `extra` at the end of `#endif`
//     --> error-conditions.vert:9:8
//     |
//   9 | #endif extra
//     |        ^^^^^
//   error-conditions.vert:10: error: `#endif` without `#if`
//      --> error-conditions.vert:10:2
//      |
//   10 | #endif
//      |  ^^^^^
//   error-conditions.vert:11: error: unknown directive `#warning`
//      --> error-conditions.vert:11:2
//      |
//   11 | #warning no such directive
//      |  ^^^^^^^
//   error-conditions.vert:12: error: #error stop  here
//      --> error-conditions.vert:12:2
//      |
//   12 | #error stop  here
//      |  ^^^^^
//   error-conditions.vert:14: error: missing `#endif`
//      --> error-conditions.vert:14:1
//      |
//   13 | #ifdef OPEN
//      |  ----- the conditional starts here
//   14 |
//      | ^
