#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(constant_id = 0) const int scope = gl_ScopeDevice;
shared int count;
void main() { atomicAdd(count, 1, scope, 0, 0); }
// expect:
//   line 5: a scope cannot be a specialization constant
