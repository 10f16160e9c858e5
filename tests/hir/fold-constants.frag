// run: fold-constants
#version 450
const bool DEBUG = false;
layout(location = 0) out float color;
bool check() { return color > 0.0; }
void main() {
    bool never = DEBUG && check();
    bool always = !(DEBUG && check());
    bool same = true && check();
    bool needed = check() && false;
    bool pure = color > 0.0 || true;
    color = DEBUG ? color : color + 1.0;
}
// expect:
//   fn check() -> bool {
//     return color > 0.0
//   }
//   fn main() {
//     bool never = false
//     bool always = true
//     bool same = check()
//     bool needed = check() && false
//     bool pure = true
//     color = color + 1.0
//   }
