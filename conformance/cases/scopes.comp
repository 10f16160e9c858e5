#version 450
// A name is visible from the end of its declarator, and hides variables, types and functions alike.
#include "put.glsl"
struct Cell { int value; };
int depth = 1;
int triple(int depth) { return depth * 3; }
void main() {
    int depth = depth + I(1);
    for (int depth = depth * 10, step = depth; depth < 50; depth += step) put(depth); // = 20 40
    if (B(true)) { int triple = triple(depth); put(triple); } // = 6
    Cell outer = Cell(5);
    {
        struct Cell { float weight; int value; } inner = Cell(0.5, outer.value + 1);
        int outer = inner.value;
        put(outer); // = 6
    }
    switch (depth) {
    case 2: int Cell = 9;
        put(Cell); // = 9
    }
    put(triple(Cell(depth).value)); // = 6
}
