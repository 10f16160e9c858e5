// show: NonWritable
// Only a descriptor's variable can be `NonWritable`.
#version 450
layout(push_constant) readonly uniform Pushed { float x; };
void main() { x; }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   OpReturn
//   OpFunctionEnd
