// options: vulkan1.2
// The element joins the pointer, the layout comes before the stride, and signs are spelled out.
#version 450
#extension GL_KHR_cooperative_matrix : require
layout(binding = 0) buffer B { int data[]; };
void main() {
    coopmat<int, 3, 8, 8, gl_MatrixUseA> a;
    coopmat<uint, 3, 8, 8, gl_MatrixUseB> b;
    coopmat<int, 3, 8, 8, gl_MatrixUseAccumulator> c;
    coopMatLoad(a, data, 64, 8, gl_CooperativeMatrixLayoutColumnMajor);
    coopMatStore(coopMatMulAdd(a, b, c), data, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %a = OpVariable %_ptr_Function_17 Function
//   %b = OpVariable %_ptr_Function_22 Function
//   %c = OpVariable %_ptr_Function_24 Function
//   %11 = OpAccessChain %_ptr_StorageBuffer_int %_ %int_0 %uint_64
//   %16 = OpCooperativeMatrixLoadKHR %17 %11 %int_1 %uint_8
//   OpStore %a %16
//   %20 = OpLoad %17 %a
//   %21 = OpLoad %22 %b
//   %23 = OpLoad %24 %c
//   %25 = OpCooperativeMatrixMulAddKHR %24 %20 %21 %23 MatrixASignedComponentsKHR|MatrixCSignedComponentsKHR|MatrixResultSignedComponentsKHR
//   %26 = OpAccessChain %_ptr_StorageBuffer_int %_ %int_0 %uint_0
//   OpCooperativeMatrixStoreKHR %26 %25 %int_0 %uint_16
//   OpReturn
//   OpFunctionEnd
