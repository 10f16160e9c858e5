// options: relaxed auto-bind
#version 450
struct Tally { atomic_uint count; };
uniform Tally tally;
void main() { atomicCounterIncrement(tally.count); }
// expect:
//   line 4: a struct cannot hold an atomic counter
