// run: redundant-jumps
#version 450
layout(location = 0) flat in int n;
layout(location = 0) out float color;
void main() {
    for (int i = 0; i < n; i++) {
        if (i == 1) continue;
        switch (i) { case 2: break; color = 1.0; default: continue; }
        if (i == 3) { color = 2.0; continue; color = 3.0; }
    }
    if (n == 0) return;
    if (n == 1) { color = 4.0; return; } else color = 5.0;
}
// expect:
//   fn main() {
//     {
//       int i = 0
//       loop while i < n step i then= previous + 1 {
//         if i == 1 {
//           continue
//         }
//         switch i {
//           case 2:
//           break
//           default:
//           continue
//         }
//         if i == 3 {
//           color = 2.0
//         }
//       }
//     }
//     if n == 0 {
//       return
//     }
//     if n == 1 {
//       color = 4.0
//     } else {
//       color = 5.0
//     }
//   }
