// options: relaxed -Werror
#version 450
uniform float gamma = 2.2;
void main() {}
// expect:
//   line 3: the initializer of `gamma` is ignored
