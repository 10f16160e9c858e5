// The push constants are row-major. `align` counts only where the block names its packing.
// show: Offset RowMajor ColMajor
// code: no
#version 450
layout(row_major) uniform;
layout(push_constant) uniform Pushed { mat2 turn; };
layout(binding = 0) buffer Unstated { float a; layout(align = 16) float b; };
layout(binding = 1, std430) buffer Stated { float c; layout(align = 16) float d; };
void main() {}
// expect:
//   OpMemberDecorate %Pushed 0 Offset 0
//   OpMemberDecorate %Pushed 0 RowMajor
//   OpMemberDecorate %Unstated 0 Offset 0
//   OpMemberDecorate %Unstated 1 Offset 4
//   OpMemberDecorate %Stated 0 Offset 0
//   OpMemberDecorate %Stated 1 Offset 16
