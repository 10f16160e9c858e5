// options: -gVS vulkan1.2
// show: OpCapability
// Only the wide value can be shown without the capability for 16-bit arithmetic.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(binding = 0) buffer Data { float16_t small; float large; };
void main() { float16_t stored = small; float widened = stored; large = widened; }
// expect:
//   OpCapability Shader
//   OpCapability StorageBuffer16BitAccess
//   %main = OpFunction %void None %4
//   %5 = OpLabel
//   %6 = OpExtInst %void %7 DebugScope %8
//   %9 = OpExtInst %void %7 DebugLine %10 %uint_7 %uint_7 %uint_0 %uint_0
//   %13 = OpExtInst %void %7 DebugFunctionDefinition %8 %main
//   %14 = OpAccessChain %_ptr_StorageBuffer_half %_ %int_0
//   %18 = OpLoad %half %14
//   %widened = OpFConvert %float %18
//   %22 = OpExtInst %void %7 DebugValue %23 %widened %24
//   %25 = OpAccessChain %_ptr_StorageBuffer_float %_ %int_1
//   OpStore %25 %widened
//   OpReturn
//   OpFunctionEnd
