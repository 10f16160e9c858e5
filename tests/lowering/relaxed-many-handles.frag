// options: relaxed auto-bind
// show: Binding
// code: no
#version 450
struct Page { sampler2D glyphs; };
uniform Page pages[1000000];
layout(location = 0) out vec4 color;
void main() { color = texture(pages[999999].glyphs, vec2(0)); }
// expect:
//   OpDecorate %pages_glyphs Binding 0
//   OpDecorate %_ Binding 0
