#version 450
#include "put.glsl"
// glslc differs: it leaves these undefined
uint total;
uvec2 pair;
void add(uint amount) { total += amount; }
void find(uint key, out uint place) { if (key == 7u) place = 3u; }
void main() {
    add(U(5));
    put(total); // = 5
    put((B(true) ? 8u : pair.x) >= U(8)); // = 1
    uint place;
    find(U(1), place);
    put(place); // = 0
    for (uint trip = 0u; trip < U(2); trip++) {
        uint sum;
        sum += U(4);
        put(sum); // = 4 4
    }
    ivec3 lanes;
    lanes[I(1)] = 9;
    put(lanes); // = 0 9 0
    switch (U(1)) {
    case 0u: uint skipped = 6u; break;
    case 1u: put(skipped); // = 0
    }
}
