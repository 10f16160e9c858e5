// run: compile
#version 450
int a[] = { 09, 0x, 4294967296, 1f, 1.0q, $ };
/* open
// expect:
//   error-literals.vert:3: error: an integer that starts with 0 is octal, and cannot hold an 8 or a 9
//     --> error-literals.vert:3:13
//     |
//   3 | int a[] = { 09, 0x, 4294967296, 1f, 1.0q, $ };
//     |             ^^
//   error-literals.vert:3: error: expected hexadecimal digits after `0x`
//     --> error-literals.vert:3:17
//     |
//   3 | int a[] = { 09, 0x, 4294967296, 1f, 1.0q, $ };
//     |                 ^^
//   error-literals.vert:3: error: this literal does not fit in 32 bits
//     --> error-literals.vert:3:21
//     |
//   3 | int a[] = { 09, 0x, 4294967296, 1f, 1.0q, $ };
//     |                     ^^^^^^^^^^
//   error-literals.vert:3: error: a floating-point literal needs a decimal point or an exponent, as in `1.0f`
//     --> error-literals.vert:3:33
//     |
//   3 | int a[] = { 09, 0x, 4294967296, 1f, 1.0q, $ };
//     |                                 ^^
//   error-literals.vert:3: error: invalid suffix `q` on a floating-point number
//     --> error-literals.vert:3:37
//     |
//   3 | int a[] = { 09, 0x, 4294967296, 1f, 1.0q, $ };
//     |                                     ^^^^
//   error-literals.vert:3: error: unexpected character `$`
//     --> error-literals.vert:3:43
//     |
//   3 | int a[] = { 09, 0x, 4294967296, 1f, 1.0q, $ };
//     |                                           ^
//   error-literals.vert:4: error: this comment has no end
//     --> error-literals.vert:4:1
//     |
//   4 | /* open
//     | ^^
