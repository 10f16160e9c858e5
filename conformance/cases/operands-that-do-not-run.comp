#version 450
// `&&`, `||` and `?:` skip what they do not need, and `^^` and `mix` skip nothing.
#include "put.glsl"
bool say(int word, bool answer) { put(word); return answer; }
void main() {
    bool yes = B(true), no = B(false);
    say(1, yes) && say(2, no) && say(3, yes) || say(4, yes) || say(5, yes); // = 1 2 4
    say(6, no) ^^ say(7, no); // = 6 7
    say(8, no) ? say(9, yes) : say(10, yes); // = 8 10
    mix(say(11, no), say(12, no), true); // = 11 12
    int n = 0;
    false && ++n > 0;
    ++n > 0 && false;
    true ? n += 10 : (n += 100);
    no && (n = 0) == 0;
    put(n); // = 11
}
