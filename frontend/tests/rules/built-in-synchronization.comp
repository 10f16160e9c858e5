#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer B { uint n; uint64_t wide; float f; readonly int fixed_; };
shared uvec2 pair;
const int BUFFERS = gl_StorageSemanticsBuffer;
void main() {
    uint own = atomicAdd(n, 1) + atomicMax(pair.y, 2u);
    atomicStore(n, own, gl_ScopeDevice, BUFFERS, gl_SemanticsRelease);
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);
    atomicAdd(own, 1u); // error: takes a buffer or shared variable
    atomicOr(fixed_, 1); // error: it is `readonly`
    atomicAdd(wide, 1ul); // error: on `uint64_t` is not available
    atomicAdd(f, 1.0); // error: on `float` is not available
    atomicLoad(n, gl_ScopeDevice, BUFFERS, gl_SemanticsRelease); // error: can acquire, but not release
    atomicAdd(n, 1u, gl_ScopeDevice, BUFFERS, int(n)); // error: must be a constant expression
    atomicAdd(n, 1u, gl_ScopeDevice, 0, gl_SemanticsAcquire); // error: needs a storage class
    atomicCompSwap(n, 0u, 1u, gl_ScopeDevice, 0, 0, BUFFERS, gl_SemanticsAcquire); // error: cannot be stronger
    memoryBarrier(gl_ScopeDevice, 0, 0); // error: must acquire or release
    memoryBarrier(gl_ScopeDevice, BUFFERS, gl_SemanticsRelease | gl_SemanticsVolatile); // error: not barriers
    subgroupClusteredAdd(own, 4);
    subgroupClusteredAdd(own, 3); // error: power of two
    subgroupClusteredAdd(wide, 4); // error: a subgroup operation on this type
}
