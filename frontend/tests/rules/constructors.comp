#version 450
struct Pair { int a; float b; };
void main() {
    vec4 a = vec4(vec3(1), vec2(2)), b = vec4(mat2(1));
    mat3 m = mat3(mat2(a));
    float grid[][] = float[][](float[](1, 2), float[](3, 4));
    Pair pairs[] = { { 1, 2 }, Pair(3, 4), };
    int sized[grid.length() == 2 && pairs.length() == 2 ? 1 : -1];
    vec4(1, 2); // error: too few components
    vec2(1, 2, 3); // error: too many arguments
    mat2(m, 1); // error: takes no other argument
    vec2(pairs[0]); // error: scalars, vectors or matrices
    Pair(1); // error: it has 2 parts, but 1 are given
    Pair(1.5, 2); // error: cannot convert `float` to `int`
    float[3](1, 2); // error: it has 3 parts
    float(); // error: it needs arguments
    vec3 c = { 1, 2 }; // error: from a list of 2 entries
}
