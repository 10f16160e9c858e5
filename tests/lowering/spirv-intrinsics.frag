// show: OpCapability OpExtension OpExecutionMode OpDecorate
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4467], 4462, 32);
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, spirv_by_reference float whole);
spirv_instruction(id = 81) float lane(vec4 v, spirv_literal int index);
spirv_decorate(11, 15) in vec4 position;
layout(location = 0) out vec2 color;
void reset(spirv_by_reference vec2 target) { target = vec2(0); }
void main() { reset(color); color.x = split(lane(position, 2), color.y); }
// expect:
//   OpCapability Shader
//   OpCapability RoundingModeRTE
//   OpExtension "SPV_KHR_float_controls"
//   OpExecutionMode %main RoundingModeRTE 32
//   OpExecutionMode %main OriginUpperLeft
//   OpDecorate %position BuiltIn FragCoord
//   OpDecorate %color Location 0
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpVariable %_ptr_Function_v2float Function
//   %7 = OpLoad %v2float %color
//   OpStore %5 %7
//   %10 = OpFunctionCall %void %reset %5
//   %12 = OpLoad %v2float %5
//   OpStore %color %12
//   %13 = OpLoad %v4float %position
//   %16 = OpCompositeExtract %float %13 2
//   %18 = OpAccessChain %_ptr_Output_float %color %int_1
//   %21 = OpExtInst %float %22 Modf %16 %18
//   %23 = OpAccessChain %_ptr_Output_float %color %int_0
//   OpStore %23 %21
//   OpReturn
//   OpFunctionEnd
//   %reset = OpFunction %void None %25
//   %target = OpFunctionParameter %_ptr_Function_v2float
//   %27 = OpLabel
//   OpStore %target %28
//   OpReturn
//   OpFunctionEnd
