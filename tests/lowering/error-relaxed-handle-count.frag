// options: relaxed auto-bind
#version 450
struct S0 { sampler2D a, b, c, d, e, f; };
struct S1 { S0 a, b, c, d, e, f; };
struct S2 { S1 a, b, c, d, e, f; };
struct S3 { S2 a, b, c, d, e, f; };
struct S4 { S3 a, b, c, d, e, f; };
uniform S4 all_of_them;
void main() {}
// expect:
//   line 8: this struct holds more samplers and images than can be bound
