// run: simplify-discards
// A jump may avoid the discard, unless its loop or switch is inside what is cut. Labels bound the cut too.
#version 450
layout(location = 0) flat in int n;
layout(location = 0) out float color;
void returns() { color = 1.0; if (n > 0) return; color = 2.0; discard; }
void breaks_inside() { for (int i = 0; i < n; i++) { if (i == 3) break; color++; } discard; }
void continues_past() { for (int i = 0; i < n; i++) { switch (i) { case 1: continue; } color++; discard; } }
void labelled() { switch (n) { case 0: color = 1.0; case 1: float kept = 2.0; discard; color = 3.0; case 2: kept = 4.0; } }
void main() { returns(); breaks_inside(); continues_past(); labelled(); }
// expect:
//   fn returns() {
//     color = 1.0
//     if n > 0 {
//       return
//     }
//     discard
//   }
//   fn breaks_inside() {
//     discard
//   }
//   fn continues_past() {
//     {
//       int i = 0
//       loop while i < n step i then= previous + 1 {
//         switch i {
//           case 1:
//           continue
//         }
//         discard
//       }
//     }
//   }
//   fn labelled() {
//     switch n {
//       case 0:
//       color = 1.0
//       case 1:
//       float kept
//       discard
//       case 2:
//       kept = 4.0
//     }
//   }
//   fn main() {
//     returns()
//     breaks_inside()
//     continues_past()
//     labelled()
//   }
