// Only the first true group is read. Skipped text need not be tokens, and an operand that is not needed may be wrong.
#version 450
#define TWO 2
#if TWO + 3 * 4 == 14 && (1 << 3 | 1) == 9 && -7 / 2 == -3 && ~0 == -1 && 010 + 0x10 == 24 && !UNKNOWN
arithmetic
#endif
#if defined ZERO && 1 / ZERO || defined(TWO)
short_circuit
#endif
#if 0
  it's 09 "/* not a comment
  #if garbage (
  #else
  #error nested
  #endif
  /*
  #else
  */
  not_first #else
#elif TWO == 2
second
/* first */ # /* on its line */ elif 1 / 0
third
#else
last
#endif
// expect:
//   #version 450
//   arithmetic
//   short_circuit
//   second
