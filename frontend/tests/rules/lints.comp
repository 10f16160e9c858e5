#version 450
// flags: -Wall
layout(binding = 0) buffer B { int v[]; };
int forgotten; // warning: never used
void fill(out int x) { x = 1; }
void main() {
    int unused = 1; // warning: never used
    int empty, counted, filled, carried, measured[2];
    v[0] = empty; // warning: read before
    empty = 1;
    counted++; // warning: read before
    fill(filled);
    v[1] = filled + measured.length();
    for (int i = 0; i < 4; ++i) {
        if (i > 0) v[i] = carried;
        carried = i;
    }
}
