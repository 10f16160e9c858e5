#version 450
// show: definitions references
struct S { int field; };
int broken() { return missing + ; }
void main() {
    S s;
    s./*^*/;
    int after = s.field;
    if (after > 0) { int last; /*^*/
// expect:
//   definitions:
//     3:8 `S` is the type S, global
//     4:5 `broken` is the function broken, global
//     5:6 `main` is the function main, global
//     6:7 `s` is the variable s, in scope 1
//     8:9 `after` is the variable after, in scope 1
//     9:26 `last` is the variable last, in scope 2
//     3:16 `field` is the member field, in no scope
//   references:
//     6:5 `S` -> [3:8]
//     7:5 `s` -> [6:7]
//     8:17 `s` -> [6:7]
//     8:19 `field` -> [3:16]
//     9:9 `after` -> [8:9]
//   at 7:12: sees s main broken S
//   at 9:37: sees last after s main broken S
//   line 4: cannot find the variable `missing`
//   line 4: expected an expression, found `;`
//   line 7: expected a name, found `;`
//   line 10: expected `}`, found end of input
