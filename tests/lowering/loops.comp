// A test stays in the header unless it branches. A body that never ends leaves its continue target unreached.
#version 450
layout(binding = 0) buffer Data { int data[]; };
void main() {
    while (data[0] > 0) data[0]--;
    while (data[1] > 0 && data[data[1]] > 0) data[1]--;
    do { return; } while (data[2]++ > 0);
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   OpBranch %5
//   %5 = OpLabel
//   %6 = OpAccessChain %_ptr_Uniform_int %_ %int_0 %int_0
//   %10 = OpLoad %int %6
//   %12 = OpSGreaterThan %bool %10 %int_0
//   OpLoopMerge %14 %15 None
//   OpBranchConditional %12 %16 %14
//   %16 = OpLabel
//   %17 = OpAccessChain %_ptr_Uniform_int %_ %int_0 %int_0
//   %18 = OpLoad %int %17
//   %19 = OpISub %int %18 %int_1
//   OpStore %17 %19
//   OpBranch %15
//   %15 = OpLabel
//   OpBranch %5
//   %14 = OpLabel
//   OpBranch %21
//   %21 = OpLabel
//   OpLoopMerge %22 %23 None
//   OpBranch %24
//   %24 = OpLabel
//   %25 = OpAccessChain %_ptr_Uniform_int %_ %int_0 %int_1
//   %26 = OpLoad %int %25
//   %27 = OpSGreaterThan %bool %26 %int_0
//   OpSelectionMerge %28 None
//   OpBranchConditional %27 %29 %28
//   %29 = OpLabel
//   %30 = OpAccessChain %_ptr_Uniform_int %_ %int_0 %int_1
//   %31 = OpLoad %int %30
//   %32 = OpAccessChain %_ptr_Uniform_int %_ %int_0 %31
//   %33 = OpLoad %int %32
//   %34 = OpSGreaterThan %bool %33 %int_0
//   OpBranch %28
//   %28 = OpLabel
//   %35 = OpPhi %bool %false %24 %34 %29
//   OpBranchConditional %35 %37 %22
//   %37 = OpLabel
//   %38 = OpAccessChain %_ptr_Uniform_int %_ %int_0 %int_1
//   %39 = OpLoad %int %38
//   %40 = OpISub %int %39 %int_1
//   OpStore %38 %40
//   OpBranch %23
//   %23 = OpLabel
//   OpBranch %21
//   %22 = OpLabel
//   OpBranch %41
//   %41 = OpLabel
//   OpLoopMerge %42 %43 None
//   OpBranch %44
//   %44 = OpLabel
//   OpReturn
//   %43 = OpLabel
//   OpBranch %41
//   %42 = OpLabel
//   OpUnreachable
//   OpFunctionEnd
