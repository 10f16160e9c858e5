// options: -O
// The loop that copies an array starts out in SSA form, which says nothing of the source's hints.
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0, std140) uniform Source { float given[300]; };
layout(binding = 1, std430) buffer Target { float copy[300]; float x; };
void main() {
    copy = given;
    float s = x;
    [[unroll]] for (int i = 0; i < 6; i++) s = sin(s) * cos(s);
    x = s;
}
// expect:
//   %1 = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpVariable %_ptr_Function__arr_float_uint_300 Function
//   %7 = OpAccessChain %_ptr_Uniform__arr_float_uint_300 %9 %int_0
//   OpBranch %11
//   %11 = OpLabel
//   %13 = OpPhi %uint %uint_0 %4 %15 %16
//   %17 = OpULessThan %bool %13 %uint_300
//   OpLoopMerge %20 %16 None
//   OpBranchConditional %17 %16 %20
//   %16 = OpLabel
//   %21 = OpAccessChain %_ptr_Uniform_float %23 %int_0 %13
//   %24 = OpLoad %float %21
//   %26 = OpAccessChain %_ptr_Function_float %5 %13
//   OpStore %26 %24
//   %15 = OpIAdd %uint %13 %uint_1
//   OpBranch %11
//   %20 = OpLabel
//   %29 = OpLoad %_arr_float_uint_300 %5
//   OpStore %7 %29
//   %31 = OpAccessChain %_ptr_Uniform_float %9 %int_1
//   %33 = OpLoad %float %31
//   %34 = OpExtInst %float %35 Sin %33
//   %36 = OpExtInst %float %35 Cos %33
//   %37 = OpFMul %float %34 %36
//   %38 = OpExtInst %float %35 Sin %37
//   %39 = OpExtInst %float %35 Cos %37
//   %40 = OpFMul %float %38 %39
//   %41 = OpExtInst %float %35 Sin %40
//   %42 = OpExtInst %float %35 Cos %40
//   %43 = OpFMul %float %41 %42
//   %44 = OpExtInst %float %35 Sin %43
//   %45 = OpExtInst %float %35 Cos %43
//   %46 = OpFMul %float %44 %45
//   %47 = OpExtInst %float %35 Sin %46
//   %48 = OpExtInst %float %35 Cos %46
//   %49 = OpFMul %float %47 %48
//   %50 = OpExtInst %float %35 Sin %49
//   %51 = OpExtInst %float %35 Cos %49
//   %52 = OpFMul %float %50 %51
//   OpStore %31 %52
//   OpReturn
//   OpFunctionEnd
