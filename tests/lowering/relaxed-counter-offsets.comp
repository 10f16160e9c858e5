// options: relaxed
// show: OpMemberName Offset Binding
// code: no
#version 450
layout(binding = 3, offset = 16) uniform atomic_uint late;
layout(binding = 3) uniform atomic_uint following[2];
layout(binding = 3, offset = 4) uniform atomic_uint early;
layout(binding = 1, offset = 8) uniform atomic_uint;
layout(binding = 1) uniform atomic_uint other;
void main() { atomicCounterIncrement(late); atomicCounterIncrement(other); }
// expect:
//   OpMemberName %gl_AtomicCounterBlock_3 0 "late"
//   OpMemberName %gl_AtomicCounterBlock_3 1 "following"
//   OpMemberName %gl_AtomicCounterBlock_3 2 "early"
//   OpMemberName %gl_AtomicCounterBlock_1 0 "other"
//   OpMemberDecorate %gl_AtomicCounterBlock_3 0 Offset 16
//   OpMemberDecorate %gl_AtomicCounterBlock_3 1 Offset 20
//   OpMemberDecorate %gl_AtomicCounterBlock_3 2 Offset 4
//   OpDecorate %_ Binding 3
//   OpMemberDecorate %gl_AtomicCounterBlock_1 0 Offset 8
//   OpDecorate %__0 Binding 1
