// An array that is long, or whose length is not known yet, is copied and compared in a loop.
#version 450
layout(constant_id = 0) const int N = 2;
layout(binding = 0) buffer Data { bool flags[N]; };
int first[1000], second[1000];
void main() { bool own[N] = flags; flags[0] = own[1] && first == second; }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpVariable %_ptr_Function__arr_bool_N Function
//   %7 = OpVariable %_ptr_Function__arr_uint_N Function
//   %own = OpVariable %_ptr_Function__arr_bool_N Function
//   %10 = OpVariable %_ptr_Function_bool Function
//   %12 = OpVariable %_ptr_Function__arr_int_uint_1000 Function
//   %14 = OpVariable %_ptr_Function__arr_int_uint_1000 Function
//   %15 = OpAccessChain %_ptr_Uniform__arr_uint_N %_ %int_0
//   %19 = OpLoad %_arr_uint_N %15
//   OpStore %7 %19
//   OpBranch %21
//   %21 = OpLabel
//   %23 = OpPhi %int %int_0 %4 %24 %25
//   %26 = OpULessThan %bool %23 %N
//   OpLoopMerge %29 %25 None
//   OpBranchConditional %26 %30 %29
//   %30 = OpLabel
//   %31 = OpAccessChain %_ptr_Function_uint %7 %23
//   %33 = OpLoad %uint %31
//   %35 = OpINotEqual %bool %33 %uint_0
//   %37 = OpAccessChain %_ptr_Function_bool %5 %23
//   OpStore %37 %35
//   OpBranch %25
//   %25 = OpLabel
//   %24 = OpIAdd %int %23 %int_1
//   OpBranch %21
//   %29 = OpLabel
//   %39 = OpLoad %_arr_bool_N %5
//   OpStore %own %39
//   %41 = OpAccessChain %_ptr_Function_bool %own %int_1
//   %42 = OpLoad %bool %41
//   OpSelectionMerge %43 None
//   OpBranchConditional %42 %44 %43
//   %44 = OpLabel
//   %45 = OpLoad %_arr_int_uint_1000 %first
//   %48 = OpLoad %_arr_int_uint_1000 %second
//   OpStore %10 %true
//   OpStore %12 %45
//   OpStore %14 %48
//   OpBranch %51
//   %51 = OpLabel
//   %52 = OpPhi %uint %uint_0 %44 %53 %54
//   %55 = OpULessThan %bool %52 %uint_1000
//   OpLoopMerge %57 %54 None
//   OpBranchConditional %55 %58 %57
//   %58 = OpLabel
//   %59 = OpAccessChain %_ptr_Function_int %12 %52
//   %61 = OpLoad %int %59
//   %62 = OpAccessChain %_ptr_Function_int %14 %52
//   %63 = OpLoad %int %62
//   %64 = OpIEqual %bool %61 %63
//   %65 = OpLoad %bool %10
//   %66 = OpLogicalAnd %bool %65 %64
//   OpStore %10 %66
//   OpBranch %54
//   %54 = OpLabel
//   %53 = OpIAdd %uint %52 %uint_1
//   OpBranch %51
//   %57 = OpLabel
//   %68 = OpLoad %bool %10
//   OpBranch %43
//   %43 = OpLabel
//   %69 = OpPhi %bool %false %29 %68 %57
//   %71 = OpAccessChain %_ptr_Uniform_uint %_ %int_0 %int_0
//   %73 = OpSelect %uint %69 %uint_1 %uint_0
//   OpStore %71 %73
//   OpReturn
//   OpFunctionEnd
