// run: -fsplit-samplers=16 -S -o -
// Without optimisation, parameters and arrays split as well. A texel buffer needs no sampler.
#version 450
layout(binding = 1) uniform sampler2D layers[2];
layout(binding = 2) uniform samplerBuffer table;
layout(location = 0) out vec4 color;
vec4 fetch(sampler2D from) { return texture(from, vec2(0)); }
void main() { color = fetch(layers[1]) + texelFetch(table, 0); }
// expect:
//   ; SPIR-V
//   ; Version: 1.0
//   ; Generator: Khronos; 0
//   ; Bound: 46
//   ; Schema: 0
//                  OpCapability Shader
//                  OpCapability SampledBuffer
//                  OpMemoryModel Logical GLSL450
//                  OpEntryPoint Fragment %main "main" %color
//                  OpExecutionMode %main OriginUpperLeft
//                  OpSource GLSL 450
//                  OpName %main "main"
//                  OpName %fetch "fetch"
//                  OpName %from "from"
//                  OpName %from_sampler "from_sampler"
//                  OpName %layers "layers"
//                  OpName %table "table"
//                  OpName %color "color"
//                  OpName %layers_sampler "layers_sampler"
//                  OpDecorate %layers Binding 1
//                  OpDecorate %layers DescriptorSet 0
//                  OpDecorate %table Binding 2
//                  OpDecorate %table DescriptorSet 0
//                  OpDecorate %color Location 0
//                  OpDecorate %layers_sampler DescriptorSet 0
//                  OpDecorate %layers_sampler Binding 17
//          %void = OpTypeVoid
//             %3 = OpTypeFunction %void
//         %float = OpTypeFloat 32
//            %27 = OpTypeImage %float 2D 0 0 0 1 Unknown
//            %31 = OpTypeSampledImage %27
//          %uint = OpTypeInt 32 0
//        %uint_2 = OpConstant %uint 2
//   %_arr_27_uint_2 = OpTypeArray %27 %uint_2
//   %_ptr_UniformConstant__arr_27_uint_2 = OpTypePointer UniformConstant %_arr_27_uint_2
//        %layers = OpVariable %_ptr_UniformConstant__arr_27_uint_2 UniformConstant
//            %16 = OpTypeImage %float Buffer 0 0 0 1 Unknown
//   %_ptr_UniformConstant_16 = OpTypePointer UniformConstant %16
//         %table = OpVariable %_ptr_UniformConstant_16 UniformConstant
//       %v4float = OpTypeVector %float 4
//   %_ptr_Output_v4float = OpTypePointer Output %v4float
//         %color = OpVariable %_ptr_Output_v4float Output
//           %int = OpTypeInt 32 1
//         %int_1 = OpConstant %int 1
//   %_ptr_UniformConstant_27 = OpTypePointer UniformConstant %27
//            %29 = OpTypeSampler
//   %_ptr_UniformConstant_29 = OpTypePointer UniformConstant %29
//            %22 = OpTypeFunction %v4float %_ptr_UniformConstant_27 %_ptr_UniformConstant_29
//         %int_0 = OpConstant %int 0
//       %v2float = OpTypeVector %float 2
//       %float_0 = OpConstant %float 0
//            %33 = OpConstantComposite %v2float %float_0 %float_0
//   %_arr_29_uint_2 = OpTypeArray %29 %uint_2
//   %_ptr_UniformConstant__arr_29_uint_2 = OpTypePointer UniformConstant %_arr_29_uint_2
//   %layers_sampler = OpVariable %_ptr_UniformConstant__arr_29_uint_2 UniformConstant
//          %main = OpFunction %void None %3
//             %4 = OpLabel
//             %5 = OpAccessChain %_ptr_UniformConstant_27 %layers %int_1
//             %9 = OpAccessChain %_ptr_UniformConstant_29 %layers_sampler %int_1
//            %12 = OpFunctionCall %v4float %fetch %5 %9
//            %15 = OpLoad %16 %table
//            %18 = OpImageFetch %v4float %15 %int_0
//            %20 = OpFAdd %v4float %12 %18
//                  OpStore %color %20
//                  OpReturn
//                  OpFunctionEnd
//         %fetch = OpFunction %v4float None %22
//          %from = OpFunctionParameter %_ptr_UniformConstant_27
//   %from_sampler = OpFunctionParameter %_ptr_UniformConstant_29
//            %25 = OpLabel
//            %26 = OpLoad %27 %from
//            %28 = OpLoad %29 %from_sampler
//            %30 = OpSampledImage %31 %26 %28
//            %32 = OpImageSampleImplicitLod %v4float %30 %33
//                  OpReturnValue %32
//                  OpFunctionEnd
