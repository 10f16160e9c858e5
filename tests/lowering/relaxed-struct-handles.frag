// options: relaxed auto-bind
// show: OpName Offset Binding
// code: no
// Bindings and offsets are those of glslang.
#version 450
struct Layer { sampler2D maps[2]; vec2 scale; };
struct Material { float gloss; sampler2D base; Layer detail; };
uniform Material materials[2];
uniform float fade;
layout(location = 0) out vec4 color;
void main() {
    color = texture(materials[1].detail.maps[1], materials[1].detail.scale) * fade;
    color += texture(materials[0].base, vec2(materials[0].detail.maps.length()));
}
// expect:
//   OpName %main "main"
//   OpName %materials_0__base "materials[0].base"
//   OpName %materials_1__base "materials[1].base"
//   OpName %materials_0__detail_maps_0_ "materials[0].detail.maps[0]"
//   OpName %materials_0__detail_maps_1_ "materials[0].detail.maps[1]"
//   OpName %materials_1__detail_maps_0_ "materials[1].detail.maps[0]"
//   OpName %materials_1__detail_maps_1_ "materials[1].detail.maps[1]"
//   OpName %Layer "Layer"
//   OpName %Material "Material"
//   OpName %gl_DefaultUniformBlock "gl_DefaultUniformBlock"
//   OpName %_ ""
//   OpName %color "color"
//   OpDecorate %materials_0__base Binding 0
//   OpDecorate %materials_1__base Binding 0
//   OpDecorate %materials_0__detail_maps_0_ Binding 0
//   OpDecorate %materials_0__detail_maps_1_ Binding 0
//   OpDecorate %materials_1__detail_maps_0_ Binding 0
//   OpDecorate %materials_1__detail_maps_1_ Binding 1
//   OpMemberDecorate %Layer 0 Offset 0
//   OpMemberDecorate %Layer 1 Offset 32
//   OpMemberDecorate %Material 0 Offset 0
//   OpMemberDecorate %Material 1 Offset 4
//   OpMemberDecorate %Material 2 Offset 16
//   OpMemberDecorate %gl_DefaultUniformBlock 0 Offset 0
//   OpMemberDecorate %gl_DefaultUniformBlock 1 Offset 128
//   OpDecorate %_ Binding 2
