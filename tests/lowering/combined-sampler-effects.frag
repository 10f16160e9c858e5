// options: combine-samplers
// The samplers go, but the counting in their indices stays.
#version 450
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler modes[4];
layout(location = 0) out vec4 color;
vec4 fetch(sampler how) { return texture(sampler2D(image, how), vec2(0)); }
void main() {
    int used = 0;
    color = texture(sampler2D(image, modes[used++]), vec2(0)) + fetch(modes[used++]);
    color.x = used;
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %used = OpVariable %_ptr_Function_int Function
//   OpStore %used %int_0
//   %8 = OpLoad %int %used
//   %10 = OpIAdd %int %8 %int_1
//   OpStore %used %10
//   %12 = OpLoad %13 %image
//   %15 = OpImageSampleImplicitLod %v4float %12 %17
//   %18 = OpLoad %int %used
//   %19 = OpIAdd %int %18 %int_1
//   OpStore %used %19
//   %20 = OpFunctionCall %v4float %fetch %false
//   %23 = OpFAdd %v4float %15 %20
//   OpStore %color %23
//   %25 = OpLoad %int %used
//   %26 = OpConvertSToF %float %25
//   %28 = OpAccessChain %_ptr_Output_float %color %int_0
//   OpStore %28 %26
//   OpReturn
//   OpFunctionEnd
//   %fetch = OpFunction %v4float None %30
//   %how = OpFunctionParameter %bool
//   %33 = OpLabel
//   %34 = OpLoad %13 %image
//   %35 = OpImageSampleImplicitLod %v4float %34 %17
//   OpReturnValue %35
//   OpFunctionEnd
