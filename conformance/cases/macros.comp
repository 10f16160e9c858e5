#version 450
// Arguments expand before they are substituted, except beside `##`, and a macro does not expand inside itself.
#include "put.glsl"
#define PASTE(a, b) a ## b
#define EXPAND_AND_PASTE(a, b) PASTE(a, b)
#define SIZE 2
#define APPLY(f, x) f(x)
#define SQUARE(x) x * x
#define LEVEL_HIGH 20
const int slotSIZE = 1, slot2 = 2, bias = 100;
#define bias (bias + 1)
void main() {
    put(ivec2(PASTE(slot, SIZE), EXPAND_AND_PASTE(slot, SIZE))); // = 1 2
    put(EXPAND_AND_PASTE(ivec, SIZE)(bias)); // = 101 101
    put(APPLY(SQUARE, 1 + 2)); // = 5
    put(1 PASTE(<, <) 10); // = 1024
#define LEVEL(n) (LEVEL_ ## n)
#if LEVEL(HIGH) == 20 && defined SIZE && !defined(OTHER) && -1 < 0
    put(1); // = 1
#endif
}
