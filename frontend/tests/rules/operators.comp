#version 450
struct S { int a; };
void main() {
    float f; int i; uint u; bool b; vec2 v2; vec3 v3; ivec2 i2; mat2x3 m; S s; int list[2];
    v3 = m * v2;
    v2 = v3 * m;
    f = i + u;
    i2 = i2 << u;
    b = s == s && list != list;
    v2 *= 2;
    f = b ? i : f;
    v2 + v3; // error: cannot apply `+` to `vec2` and `vec3`
    v2 * m; // error: cannot apply `*`
    f % f; // error: cannot apply `%`
    i << i2; // error: cannot apply `<<`
    v2 < v2; // error: cannot apply `<`
    i && b; // error: cannot apply `&&`
    b + b; // error: cannot apply `+`
    !i; // error: cannot apply `!`
    ~f; // error: cannot apply `~`
    s++; // error: cannot apply `++`
    i += f; // error: cannot apply `+=`
    f *= v2; // error: cannot apply `*=`
    i = u; // error: cannot convert `uint` to `int`
    i ? f : f; // error: expected a `bool` condition
    b ? v2 : v3; // error: cannot apply `:`
}
