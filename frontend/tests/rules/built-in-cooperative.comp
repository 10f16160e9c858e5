#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
layout(binding = 0) readonly buffer B { float data[]; };
float sum(const in float a, const in float b) { return a + b; }
float loose(float a, float b) { return a; }
void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, 8, 16, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> c;
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> small;
    float own[128];
    coopMatLoad(a, data, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    c = coopMatMulAdd(a, b, c);
    coopMatReduceEXT(c, c, gl_CooperativeMatrixReduceRowEXT, sum);
    coopMatLoad(a, own, 0, 8, 0); // error: in a buffer or in shared memory
    coopMatStore(c, data, 0, 16, 0); // error: it is `readonly`
    coopMatMulAdd(b, a, c); // error: the uses A, B and accumulator
    coopMatMulAdd(a, b, small); // error: M×K, K×N and M×N
    coopMatReduceEXT(c, c, 1, loose); // error: `const in`
    coopMatPerElementEXT(c, c, sum); // error: row and column
}
