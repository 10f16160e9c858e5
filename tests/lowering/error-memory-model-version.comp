#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> tile;
}
// expect:
//   line 5: this uses the Vulkan memory model, which needs SPIR-V 1.3: use `--target-env=vulkan1.1` or later
