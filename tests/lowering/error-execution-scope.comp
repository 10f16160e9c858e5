#version 460
#extension GL_KHR_memory_scope_semantics : require
void main() { controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0); }
// expect:
//   line 3: invocations work together in `gl_ScopeWorkgroup` or `gl_ScopeSubgroup`, and no other scope
