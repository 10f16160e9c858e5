#version 460
#extension GL_NV_cooperative_vector : require
layout(binding = 0) buffer Weights { uint weights[]; };
void main() {
    coopvecNV<float, 4> given, result;
    coopVecMatMulNV(result, given, 1, weights, 0, 1, 4, 4, 0, false, 16);
    coopVecMatMulNV(result, given, 1, weights, 0, 1, 8, 4, 0, false, 16); // error: each of the matrix's rows
}
