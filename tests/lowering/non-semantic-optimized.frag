// options: -gVS -O
// show: DebugFunction DebugInlinedAt DebugLocalVariable
// Inlined code keeps its scope, and its parameters and locals keep their names.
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
//   %8 = OpExtInst %void %7 DebugFunction %53 %54 %10 %uint_11 %uint_0 %43 %53 %uint_3 %uint_11
//   %20 = OpExtInst %void %7 DebugFunction %41 %42 %10 %uint_7 %uint_0 %43 %41 %uint_3 %uint_7
//   %25 = OpExtInst %void %7 DebugLocalVariable %38 %36 %10 %uint_7 %uint_0 %20 %uint_4 %uint_1
//   %31 = OpExtInst %void %7 DebugLocalVariable %35 %36 %10 %uint_8 %uint_0 %20 %uint_4
//   %21 = OpExtInst %void %7 DebugInlinedAt %uint_12 %8
//   %main = OpFunction %void None %4
//   %5 = OpLabel
//   %6 = OpExtInst %void %7 DebugScope %8
//   %9 = OpExtInst %void %7 DebugLine %10 %uint_11 %uint_11 %uint_0 %uint_0
//   %13 = OpExtInst %void %7 DebugFunctionDefinition %8 %main
//   %14 = OpExtInst %void %7 DebugLine %10 %uint_12 %uint_12 %uint_0 %uint_0
//   %16 = OpLoad %float %x
//   %19 = OpExtInst %void %7 DebugScope %20 %21
//   %22 = OpExtInst %void %7 DebugLine %10 %uint_7 %uint_7 %uint_0 %uint_0
//   %24 = OpExtInst %void %7 DebugValue %25 %16 %26
//   %27 = OpExtInst %void %7 DebugLine %10 %uint_8 %uint_8 %uint_0 %uint_0
//   %product = OpFMul %float %16 %16
//   %30 = OpExtInst %void %7 DebugValue %31 %product %26
//   %32 = OpExtInst %void %7 DebugScope %8
//   %33 = OpExtInst %void %7 DebugLine %10 %uint_12 %uint_12 %uint_0 %uint_0
//   OpStore %color %product
//   OpReturn
//   OpFunctionEnd
