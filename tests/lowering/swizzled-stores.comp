// Another invocation may write a shared vector's other components, so each is stored apart.
#version 450
shared vec3 sum;
void main() {
    vec3 own = vec3(0);
    own.zx = vec2(1, 2);
    sum.zx = own.yz;
    sum.zyx[gl_LocalInvocationIndex] = 3.0;
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %own = OpVariable %_ptr_Function_v3float Function
//   OpStore %own %7
//   %8 = OpLoad %v3float %own
//   %10 = OpVectorShuffle %v3float %8 %11 4 1 3
//   OpStore %own %10
//   %12 = OpLoad %v3float %own
//   %13 = OpVectorShuffle %v2float %12 %12 1 2
//   %15 = OpCompositeExtract %float %13 0
//   %17 = OpAccessChain %_ptr_Workgroup_float %sum %int_2
//   OpStore %17 %15
//   %21 = OpCompositeExtract %float %13 1
//   %22 = OpAccessChain %_ptr_Workgroup_float %sum %int_0
//   OpStore %22 %21
//   %24 = OpLoad %uint %gl_LocalInvocationIndex
//   %27 = OpVectorExtractDynamic %int %29 %24
//   %30 = OpAccessChain %_ptr_Workgroup_float %sum %27
//   OpStore %30 %float_3
//   OpReturn
//   OpFunctionEnd
