#version 450
// show: scopes references
int x;
void f(int p) {
    for (int x = 0; x < p; x++) { int inner; /*^*/ }
    if (p > 0) { int x = x; x; }
    /*^*/x;
}
/*^*/
void main() {}
// expect:
//   scopes:
//     0: 4:15 to 8:1, inside None
//     1: 5:9 to 5:52, inside Some(0)
//     2: 6:16 to 6:32, inside Some(0)
//     3: 10:13 to 10:14, inside None
//   references:
//     5:21 `x` -> [5:14]
//     5:25 `p` -> [4:12]
//     5:28 `x` -> [5:14]
//     6:9 `p` -> [4:12]
//     6:26 `x` -> [3:5]
//     6:29 `x` -> [6:22]
//     7:10 `x` -> [3:5]
//   at 5:51: sees inner x p f x
//   at 7:10: sees p f x; in `x`: int
//   at 9:6: sees f x
