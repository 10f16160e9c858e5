#version 450
// show: inactive
#if 0
first
#ifdef A
nested
#else
#endif
#elif 1
void main() {}
#else
last
#endif
#ifdef B
never closed
// expect:
//   inactive:
//     3:6 `first #ifdef A nested #else #endif`
//     11:6 `last`
//     14:9 `never closed`
//   line 16: missing `#endif`
