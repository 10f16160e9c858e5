// options: relaxed auto-bind
// show: OpName
#version 450
struct Pair { sampler2D sides[2]; };
uniform Pair pairs[2];
layout(location = 0) out vec4 color;
vec4 back(Pair pair) { return texture(pair.sides[1], vec2(0)); }
void main() { color = back(pairs[1]); }
// expect:
//   OpName %main "main"
//   OpName %back "back"
//   OpName %pair_sides_0_ "pair.sides[0]"
//   OpName %pair_sides_1_ "pair.sides[1]"
//   OpName %pair "pair"
//   OpName %pairs_0__sides_0_ "pairs[0].sides[0]"
//   OpName %pairs_0__sides_1_ "pairs[0].sides[1]"
//   OpName %pairs_1__sides_0_ "pairs[1].sides[0]"
//   OpName %pairs_1__sides_1_ "pairs[1].sides[1]"
//   OpName %Pair "Pair"
//   OpName %gl_DefaultUniformBlock "gl_DefaultUniformBlock"
//   OpName %_ ""
//   OpName %color "color"
//   OpName %Pair_0 "Pair"
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_Pair %_ %int_0 %int_1
//   %10 = OpLoad %Pair %5
//   %12 = OpCompositeExtract %_arr_int_uint_2 %10 0
//   %14 = OpCompositeExtract %int %12 0
//   %16 = OpCompositeExtract %int %12 1
//   %17 = OpCompositeConstruct %_arr_int_uint_2_0 %14 %16
//   %19 = OpCompositeConstruct %Pair_0 %17
//   %21 = OpFunctionCall %v4float %back %19 %pairs_1__sides_0_ %pairs_1__sides_1_
//   OpStore %color %21
//   OpReturn
//   OpFunctionEnd
//   %back = OpFunction %v4float None %27
//   %28 = OpFunctionParameter %Pair_0
//   %pair_sides_0_ = OpFunctionParameter %_ptr_UniformConstant_36
//   %pair_sides_1_ = OpFunctionParameter %_ptr_UniformConstant_36
//   %32 = OpLabel
//   %pair = OpVariable %_ptr_Function_Pair_0 Function
//   OpStore %pair %28
//   %35 = OpLoad %36 %pair_sides_1_
//   %37 = OpImageSampleImplicitLod %v4float %35 %38
//   OpReturnValue %37
//   OpFunctionEnd
