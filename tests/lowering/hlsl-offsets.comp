// options: hlsl-offsets
// show: Offset
// code: no
// These are glslc's offsets.
#version 450
struct Ray { float length; vec3 direction; };
layout(binding = 0) uniform Packed { vec2 pairs[2]; vec2 in_last_row; Ray ray; float after_whole_struct; };
layout(binding = 1, std140) uniform Stated { float first; vec3 aligned; float weights[2]; float on_new_row; };
layout(binding = 2) buffer Wide { float narrow; dvec2 aligned_too; vec3 points[2]; float after_padding; };
layout(binding = 3) uniform Rows { Ray rays[2]; float after_structs; mat3 turn; float in_last_column; };
void main() {}
// expect:
//   OpMemberDecorate %Ray 0 Offset 0
//   OpMemberDecorate %Ray 1 Offset 4
//   OpMemberDecorate %Packed 0 Offset 0
//   OpMemberDecorate %Packed 1 Offset 24
//   OpMemberDecorate %Packed 2 Offset 32
//   OpMemberDecorate %Packed 3 Offset 64
//   OpMemberDecorate %Stated 0 Offset 0
//   OpMemberDecorate %Stated 1 Offset 16
//   OpMemberDecorate %Stated 2 Offset 32
//   OpMemberDecorate %Stated 3 Offset 64
//   OpMemberDecorate %Wide 0 Offset 0
//   OpMemberDecorate %Wide 1 Offset 16
//   OpMemberDecorate %Wide 2 Offset 32
//   OpMemberDecorate %Wide 3 Offset 64
//   OpMemberDecorate %Rows 0 Offset 0
//   OpMemberDecorate %Rows 1 Offset 64
//   OpMemberDecorate %Rows 2 Offset 80
//   OpMemberDecorate %Rows 3 Offset 124
