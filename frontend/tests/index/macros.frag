#version 450
// show: macros expansions references
#define SIZE 4 // of the array
#define TIMES(a, b) ((a) * b * scale)
#define JOIN(a) a##2
#define EMPTY
#if defined(SIZE) && SIZE > 1
#define NESTED TIMES(SIZE, 2)
#endif
int scale, x2;
void main() { /*^*/NESTED; NESTED; JOIN(x) EMPTY; int TIMES; }
#undef EMPTY
// expect:
//   macros:
//     3:9 `SIZE` is `4`
//     4:9 `TIMES`(a b) is `((a) * b * scale)`
//     5:9 `JOIN`(a) is `a##2`
//     6:9 `EMPTY` is ``
//     8:9 `NESTED` is `TIMES(SIZE, 2)`
//   expansions:
//     11:20 `NESTED` -> ( ( 4 ) * 2 * scale )
//     11:28 `NESTED` -> ( ( 4 ) * 2 * scale )
//     11:36 `JOIN(x)` -> x2
//     11:44 `EMPTY` ->
//   references:
//     7:13 `SIZE` -> [3:9]
//     7:22 `SIZE` -> [3:9]
//     8:16 `TIMES` -> [4:9]
//     8:22 `SIZE` -> [3:9]
//     11:20 `NESTED` -> [8:9]
//     11:20 `NESTED` -> [10:5]
//     11:28 `NESTED` -> [8:9]
//     11:28 `NESTED` -> [10:5]
//     11:36 `JOIN` -> [5:9]
//     11:36 `JOIN(x)` -> [10:12]
//     11:44 `EMPTY` -> [6:9]
//     12:8 `EMPTY` -> [6:9]
//   at 11:20: sees main x2 scale; in `NESTED`: int
