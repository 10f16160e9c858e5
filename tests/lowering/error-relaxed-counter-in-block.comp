// options: relaxed auto-bind
#version 450
uniform Tally { atomic_uint count; };
void main() { atomicCounterIncrement(count); }
// expect:
//   line 3: `count`: a block cannot hold a sampler, an image, a cooperative matrix or anything else opaque
