// run: --emit=hlsl -o -
// A value is written in place only if nothing can change it first.
#version 450
layout(binding = 0) buffer Data { int v[]; };
int bump(inout int x) { return x++; }
int less(int x) { x--; return x; }
void main() {
    int x = v[0];
    v[1] = x + bump(x) * 10 + less(x);
    v[2] = x - (v[3] - v[4]) * -(-x);
}
// expect:
//   // Translated by shaderc-rs.
//   RWByteAddressBuffer Data : register(u0);
//
//   int bump(inout int x) {
//       int _1 = x;
//       x = _1 + 1;
//       return _1;
//   }
//
//   int less(int x) {
//       x--;
//       return x;
//   }
//
//   void shader_main() {
//       int x = int(Data.Load(0));
//       int _4 = x;
//       int _5 = bump(x);
//       Data.Store(4, uint(_4 + _5 * 10 + less(x)));
//       Data.Store(8, uint(x - (int(Data.Load(12)) - int(Data.Load(16))) * -(-x)));
//   }
//
//   [numthreads(1, 1, 1)]
//   void main() {
//       shader_main();
//   }
