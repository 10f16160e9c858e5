// show: ArrayStride Offset
// A bool is a uint in a block. Without OpCopyLogical each part is copied.
#version 450
struct Item { bool on; float list[2]; };
layout(binding = 0, std140) uniform From { Item from; };
layout(binding = 1, std430) buffer To { Item to; };
void main() { to = from; to.on = !from.on; }
// expect:
//   OpDecorate %_arr_float_uint_2 ArrayStride 16
//   OpMemberDecorate %Item 0 Offset 0
//   OpMemberDecorate %Item 1 Offset 16
//   OpMemberDecorate %From 0 Offset 0
//   OpDecorate %_arr_float_uint_2_0 ArrayStride 4
//   OpMemberDecorate %Item_0 0 Offset 0
//   OpMemberDecorate %Item_0 1 Offset 4
//   OpMemberDecorate %To 0 Offset 0
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_Item %_ %int_0
//   %9 = OpLoad %Item %5
//   %11 = OpAccessChain %_ptr_Uniform_Item_0 %__0 %int_0
//   %14 = OpCompositeExtract %uint %9 0
//   %16 = OpCompositeExtract %_arr_float_uint_2 %9 1
//   %18 = OpCompositeExtract %float %16 0
//   %20 = OpCompositeExtract %float %16 1
//   %21 = OpCompositeConstruct %_arr_float_uint_2_0 %18 %20
//   %23 = OpCompositeConstruct %Item_0 %14 %21
//   OpStore %11 %23
//   %25 = OpAccessChain %_ptr_Uniform_uint %_ %int_0 %int_0
//   %27 = OpLoad %uint %25
//   %28 = OpINotEqual %bool %27 %uint_0
//   %31 = OpLogicalNot %bool %28
//   %32 = OpAccessChain %_ptr_Uniform_uint %__0 %int_0 %int_0
//   %33 = OpSelect %uint %31 %uint_1 %uint_0
//   OpStore %32 %33
//   OpReturn
//   OpFunctionEnd
