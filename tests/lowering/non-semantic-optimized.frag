// options: -gVS -O
// show: DebugFunction DebugInlinedAt DebugLocalVariable
// Inlined code keeps its scope, and a local that has one value keeps its name.
#version 450
layout(location = 0) in float x;
layout(location = 0) out float color;
float square(float value) {
    float product = value * value;
    return product;
}
void main() {
    color = square(x);
}
// expect:
//   %8 = OpExtInst %void %7 DebugFunction %48 %49 %10 %uint_11 %uint_0 %37 %48 %uint_3 %uint_11
//   %20 = OpExtInst %void %7 DebugFunction %34 %35 %10 %uint_7 %uint_0 %37 %34 %uint_3 %uint_7
//   %21 = OpExtInst %void %7 DebugInlinedAt %uint_12 %8
//   %26 = OpExtInst %void %7 DebugLocalVariable %31 %32 %10 %uint_8 %uint_0 %20 %uint_4
//   %main = OpFunction %void None %4
//   %5 = OpLabel
//   %6 = OpExtInst %void %7 DebugScope %8
//   %9 = OpExtInst %void %7 DebugLine %10 %uint_11 %uint_11 %uint_0 %uint_0
//   %13 = OpExtInst %void %7 DebugFunctionDefinition %8 %main
//   %14 = OpExtInst %void %7 DebugLine %10 %uint_12 %uint_12 %uint_0 %uint_0
//   %16 = OpLoad %float %x
//   %19 = OpExtInst %void %7 DebugScope %20 %21
//   %22 = OpExtInst %void %7 DebugLine %10 %uint_8 %uint_8 %uint_0 %uint_0
//   %product = OpFMul %float %16 %16
//   %25 = OpExtInst %void %7 DebugValue %26 %product %27
//   %28 = OpExtInst %void %7 DebugScope %8
//   %29 = OpExtInst %void %7 DebugLine %10 %uint_12 %uint_12 %uint_0 %uint_0
//   OpStore %color %product
//   OpReturn
//   OpFunctionEnd
