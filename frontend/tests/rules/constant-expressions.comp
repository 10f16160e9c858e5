#version 450
struct S { int a; ivec2 b[2]; };
const S s = S(1, ivec2[](ivec2(2, 3), ivec2(4, 5)));
const mat2 m = mat2(1, 2, 3, 4) * mat2(2);
// Each size is negative unless the value is right.
int member[s.b[1].yx.x == 5 ? 1 : -1];
int product[(m * vec2(1, 10)) == vec2(62, 84) && (vec2(1, 10) * m).y == 86 ? 1 : -1];
int resized[mat3(m)[2] == vec3(0, 0, 1) ? 1 : -1];
int wraps[0x7fffffff + 1 == -0x7fffffff - 1 && -7 / 2 == -3 && 1u - 2u > 0u ? 1 : -1];
int single[0.1 + 0.2 == 0.3 && 16777216.0 + 1.0 == 16777216.0 ? 1 : -1];
int variable;
int moving[variable]; // error: positive constant integer
int empty[0]; // error: positive constant integer
int fraction[1.0]; // error: positive constant integer
const int late = variable; // error: needs a constant initializer
const int none; // error: needs an initializer
void main() {}
