// Control can enter a local's scope past its declaration, so it cannot be a plain value.
#version 450
layout(binding = 0) buffer Data { int data; };
void main() {
    switch (data) {
    case 0: case 1: int next = data + 1;
    default: data = next; break;
    case 2: return;
    }
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %next = OpVariable %_ptr_Function_int Function
//   OpStore %next %int_0
//   %8 = OpAccessChain %_ptr_Uniform_int %_ %int_0
//   %11 = OpLoad %int %8
//   OpSelectionMerge %13 None
//   OpSwitch %11 %14 0 %15 1 %15 2 %16
//   %15 = OpLabel
//   %17 = OpAccessChain %_ptr_Uniform_int %_ %int_0
//   %18 = OpLoad %int %17
//   %19 = OpIAdd %int %18 %int_1
//   OpStore %next %19
//   OpBranch %14
//   %14 = OpLabel
//   %21 = OpLoad %int %next
//   %22 = OpAccessChain %_ptr_Uniform_int %_ %int_0
//   OpStore %22 %21
//   OpBranch %13
//   %16 = OpLabel
//   OpReturn
//   %13 = OpLabel
//   OpReturn
//   OpFunctionEnd
