#version 450
struct Light { vec3 direction; };
void main() {
    Light light; vec2 v; float list[3]; mat2 m; float f; float open[];
    f = light.direction.zyx.x + v.g + f.xx.y + m[1][1] + list.length();
    light.position; // error: has no field `position`
    v.z; // error: out of range
    v.xg; // error: it mixes
    v.xxxxx; // error: more than four
    v.k; // error: named from
    list[3]; // error: index 3 is out of range
    list[-1]; // error: index -1 is out of range
    m[2]; // error: index 2 is out of range
    list[f]; // error: expected an integer index
    f[0]; // error: cannot index
    f.length(); // error: cannot take the length
    open.length(); // error: needs a size
    open[int(f)]; // error: needs a size
}
