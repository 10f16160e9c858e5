// options: relaxed
#version 450
layout(binding = 0) uniform atomic_uint drawn;
void count(atomic_uint counter) { atomicCounterIncrement(counter); }
void main() { count(drawn); }
// expect:
//   line 5: under the relaxed Vulkan rules an atomic counter cannot be passed to a function
