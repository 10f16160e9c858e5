// options: relaxed
#version 450
layout(binding = 2) buffer Items { uint items[]; };
layout(binding = 2) uniform atomic_uint used;
void main() { items[atomicCounterIncrement(used)] = 1u; }
// expect:
//   line 4: this goes in `gl_AtomicCounterBlock_2`, whose binding 2 another resource has: use the option `-fauto-bind-uniforms`
