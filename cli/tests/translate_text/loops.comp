// run: --emit=glsl430 -o -
// Each loop keeps its form. Steps that no `for` can hold run where `continue` leads.
#version 450
layout(binding = 0) buffer Data { int v[]; };
bool counted(int x) { v[0]++; return x > 1; }
void main() {
    int x = v[1];
    for (int i = 0; i < 4; i++) x += v[i];
    for (int i = 0; i < 4; i++) { if (v[i] == 0) continue; x *= i; }
    while (x > 9) x >>= 1;
    do { x--; } while (x > 3);
    for (int i = 0; i < x; i += counted(i) ? 2 : 1) { if (i == 1) continue; v[i] = 0; }
    switch (x) { case 1: x++; case 2: x *= 2; break; default: return; }
    if (x == 0) v[2] = 1; else if (counted(x) && counted(2)) v[2] = 2; else v[2] = 3;
}
// expect:
//   #version 430 core
//   // Translated by shaderc-rs.
//
//   layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;
//   layout(std430, binding = 0) buffer Data {
//       int v[];
//   };
//
//   bool counted(int x) {
//       v[0]++;
//       return x > 1;
//   }
//
//   void main() {
//       int x = v[1];
//       for (int i = 0; i < 4; i++) x += v[i];
//       for (int i = 0; i < 4; i++) {
//           if (v[i] == 0) continue;
//           x *= i;
//       }
//       while (x > 9) x >>= 1;
//       do {
//           x--;
//       } while (x > 3);
//       int i = 0;
//       for (bool is_repeat = false; true; is_repeat = true) {
//           if (is_repeat) {
//               bool _53 = counted(i);
//               i += _53 ? 2 : 1;
//           }
//           if (i >= x) break;
//           if (i == 1) continue;
//           v[i] = 0;
//       }
//       switch (x) {
//           case 1: {
//               x++;
//           }
//           case 2: {
//               x *= 2;
//               break;
//           }
//           default: {
//               return;
//           }
//       }
//       if (x == 0) {
//           v[2] = 1;
//       } else if (counted(x) && counted(2)) {
//           v[2] = 2;
//       } else {
//           v[2] = 3;
//       }
//   }
