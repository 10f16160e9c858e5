#version 450
// show: expressions
void main() {
    vec2 v[2];
    float f = (1 + 2) * /*^*/v[0].x;
    f += f > 0 ? -f : f++, v.length();
}
// expect:
//   expressions:
//     4:12 `2`: int
//     5:16 `1`: int
//     5:20 `2`: int
//     5:16 `1 + 2`: int
//     5:30 `v`: vec2[2]
//     5:32 `0`: int
//     5:30 `v[0]`: vec2
//     5:30 `v[0].x`: float
//     5:16 `1 + 2) * /*^*/v[0].x`: float
//     6:5 `f`: float
//     6:10 `f`: float
//     6:14 `0`: int
//     6:10 `f > 0`: bool
//     6:19 `f`: float
//     6:18 `-f`: float
//     6:23 `f`: float
//     6:23 `f++`: float
//     6:10 `f > 0 ? -f : f++`: float
//     6:5 `f += f > 0 ? -f : f++`: float
//     6:28 `v`: vec2[2]
//     6:28 `v.length()`: int
//     6:5 `f += f > 0 ? -f : f++, v.length()`: int
//   at 5:30: sees f v main; in `v`: vec2[2]
