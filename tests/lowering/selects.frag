// Cheap operands are evaluated without a branch. A division that may be by zero is not.
#version 450
layout(location = 0) flat in ivec2 n;
layout(location = 0) out vec2 color;
void main() {
    color = n.x > 0 && n.y > 0 ? vec2(n) : vec2(1);
    color.x = n.y != 0 && n.x / n.y > 1 ? 1.0 : 2.0;
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpLoad %v2int %n
//   %8 = OpCompositeExtract %int %5 0
//   %10 = OpSGreaterThan %bool %8 %int_0
//   %13 = OpLoad %v2int %n
//   %14 = OpCompositeExtract %int %13 1
//   %15 = OpSGreaterThan %bool %14 %int_0
//   %16 = OpLogicalAnd %bool %10 %15
//   %17 = OpLoad %v2int %n
//   %18 = OpConvertSToF %v2float %17
//   %20 = OpCompositeConstruct %v2bool %16 %16
//   %22 = OpSelect %v2float %20 %18 %23
//   OpStore %color %22
//   %25 = OpLoad %v2int %n
//   %26 = OpCompositeExtract %int %25 1
//   %27 = OpINotEqual %bool %26 %int_0
//   OpSelectionMerge %28 None
//   OpBranchConditional %27 %29 %28
//   %29 = OpLabel
//   %30 = OpLoad %v2int %n
//   %31 = OpCompositeExtract %int %30 0
//   %32 = OpLoad %v2int %n
//   %33 = OpCompositeExtract %int %32 1
//   %34 = OpSDiv %int %31 %33
//   %35 = OpSGreaterThan %bool %34 %int_1
//   OpBranch %28
//   %28 = OpLabel
//   %37 = OpPhi %bool %false %4 %35 %29
//   %39 = OpSelect %float %37 %float_1 %float_2
//   %43 = OpAccessChain %_ptr_Output_float %color %int_0
//   OpStore %43 %39
//   OpReturn
//   OpFunctionEnd
