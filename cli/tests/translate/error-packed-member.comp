// run: --emit=wgsl -o -
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0, scalar) buffer Data { float a; vec3 b; };
void main() { b = vec3(a); }
// expect:
//   error-packed-member.comp:5: error: cannot translate to WGSL: the tightly packed member at offset 4 of `Data` is not supported
//   1 error generated.
