// run: simplify-discards
// Only a loop whose body is surely entered is the discard.
#version 450
layout(location = 0) flat in int n;
layout(location = 0) out float color;
void tested() { while (n > 0) { color++; discard; } }
void entered() { do { color++; discard; } while (n > 0); }
void endless() { for (;;) { color++; discard; } }
void main() { tested(); entered(); endless(); }
// expect:
//   fn tested() {
//     loop while n > 0 {
//       discard
//     }
//   }
//   fn entered() {
//     discard
//   }
//   fn endless() {
//     discard
//   }
//   fn main() {
//     tested()
//     entered()
//     endless()
//   }
