// run: --emit=wgsl -o -
#version 450
layout(early_fragment_tests) in;
layout(binding = 0) buffer Data { uint seen; };
void main() { seen = 1u; }
// expect:
//   error-early-tests.frag:5: error: cannot translate to WGSL: it has no early_fragment_tests, which matter if a shader discards, or writes depth or memory
//   1 error generated.
