// options: -gVS
// show: DebugSource
// Lines are those of the embedded text. A file that has none keeps its numbers, from 1.
#version 450
layout(location = 0) out float depth;
#line 500
void main() {
#line 0
    depth = 1.0;
#line 0 "generated"
    depth = 2.0;
#line 70
    depth = 3.0;
}
// expect:
//   %10 = OpExtInst %void %7 DebugSource %2 %42
//   %19 = OpExtInst %void %7 DebugSource %26
//   %main = OpFunction %void None %4
//   %5 = OpLabel
//   %6 = OpExtInst %void %7 DebugScope %8
//   %9 = OpExtInst %void %7 DebugLine %10 %uint_7 %uint_7 %uint_0 %uint_0
//   %13 = OpExtInst %void %7 DebugFunctionDefinition %8 %main
//   %14 = OpExtInst %void %7 DebugLine %10 %uint_9 %uint_9 %uint_0 %uint_0
//   OpStore %depth %float_1
//   %18 = OpExtInst %void %7 DebugLine %19 %uint_1 %uint_1 %uint_0 %uint_0
//   OpStore %depth %float_2
//   %22 = OpExtInst %void %7 DebugLine %19 %uint_70 %uint_70 %uint_0 %uint_0
//   OpStore %depth %float_3
//   OpReturn
//   OpFunctionEnd
