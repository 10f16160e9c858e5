// run: --emit=wgsl -o -
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint rounds; };
void main() {
    for (uint round = 0u; round < rounds; ++round) {
        barrier();
    }
    rounds = 0u;
}
// expect:
//   error-barrier-that-varies.comp:7: error: cannot translate to WGSL: WGSL must see that the whole workgroup reaches a barrier, and here that depends on the invocation, a global variable, or memory that the shader can write
//   1 error generated.
