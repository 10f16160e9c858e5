// run: --emit=msl -o -
// Metal's only barriers make every invocation wait.
#version 450
layout(binding = 0) buffer Data { uint value; uint ready; };
void main() {
    if (gl_LocalInvocationIndex == 0u) { value = 5u; memoryBarrierBuffer(); ready = 1u; }
}
// expect:
//   error-lone-memory-barrier.comp:6: error: cannot translate to MSL: every barrier waits there, and part of the workgroup may not reach this memory barrier
//   1 error generated.
