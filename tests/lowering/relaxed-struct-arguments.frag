// options: relaxed auto-bind
// show: Binding
// The index is evaluated once, for the data and for the sampler.
#version 450
struct Lamp { sampler2D cookie; float power; };
struct Room { Lamp lamps[3]; };
uniform Room room;
layout(location = 0) flat in int first;
layout(location = 0) out vec4 color;
vec4 shine(Lamp lamp, vec2 at) { return texture(lamp.cookie, at) * lamp.power; }
vec4 light(Room lit, int which) { return shine(lit.lamps[which++], vec2(which)); }
void main() { color = light(room, first); }
// expect:
//   OpDecorate %room_lamps_cookie Binding 0
//   OpDecorate %_ Binding 1
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_Room %_ %int_0
//   %9 = OpLoad %Room %5
//   %11 = OpCompositeExtract %_arr_Lamp_uint_3 %9 0
//   %13 = OpCompositeExtract %Lamp %11 0
//   %15 = OpCompositeExtract %int %13 0
//   %17 = OpCompositeExtract %float %13 1
//   %19 = OpCompositeConstruct %Lamp_0 %15 %17
//   %21 = OpCompositeExtract %Lamp %11 1
//   %22 = OpCompositeExtract %int %21 0
//   %23 = OpCompositeExtract %float %21 1
//   %24 = OpCompositeConstruct %Lamp_0 %22 %23
//   %25 = OpCompositeExtract %Lamp %11 2
//   %26 = OpCompositeExtract %int %25 0
//   %27 = OpCompositeExtract %float %25 1
//   %28 = OpCompositeConstruct %Lamp_0 %26 %27
//   %29 = OpCompositeConstruct %_arr_Lamp_0_uint_3 %19 %24 %28
//   %31 = OpCompositeConstruct %Room_0 %29
//   %33 = OpLoad %int %first
//   %35 = OpFunctionCall %v4float %light %31 %33 %room_lamps_cookie
//   OpStore %color %35
//   OpReturn
//   OpFunctionEnd
//   %light = OpFunction %v4float None %40
//   %41 = OpFunctionParameter %Room_0
//   %42 = OpFunctionParameter %int
//   %lit_lamps_cookie = OpFunctionParameter %_ptr_UniformConstant__arr_72_uint_3
//   %45 = OpLabel
//   %lit = OpVariable %_ptr_Function_Room_0 Function
//   %which = OpVariable %_ptr_Function_int Function
//   OpStore %lit %41
//   OpStore %which %42
//   %50 = OpLoad %int %which
//   %51 = OpIAdd %int %50 %int_1
//   OpStore %which %51
//   OpStore %__0 %50
//   %54 = OpAccessChain %_ptr_Function_Lamp_0 %lit %int_0 %50
//   %56 = OpLoad %Lamp_0 %54
//   %57 = OpLoad %int %which
//   %58 = OpConvertSToF %float %57
//   %59 = OpCompositeConstruct %v2float %58 %58
//   %61 = OpLoad %int %__0
//   %62 = OpAccessChain %_ptr_UniformConstant_72 %lit_lamps_cookie %61
//   %64 = OpFunctionCall %v4float %shine %56 %59 %62
//   OpReturnValue %64
//   OpFunctionEnd
//   %shine = OpFunction %v4float None %66
//   %lamp = OpFunctionParameter %Lamp_0
//   %at = OpFunctionParameter %v2float
//   %lamp_cookie = OpFunctionParameter %_ptr_UniformConstant_72
//   %70 = OpLabel
//   %71 = OpLoad %72 %lamp_cookie
//   %73 = OpImageSampleImplicitLod %v4float %71 %at
//   %74 = OpCompositeExtract %float %lamp 1
//   %75 = OpVectorTimesScalar %v4float %73 %74
//   OpReturnValue %75
//   OpFunctionEnd
