// options: auto-bind buffers-from-10
// show: Binding
// code: no
// Explicit bindings come first, then resources with a set. A use in a dead branch is no use.
#version 450
uniform sampler2D plain;
uniform sampler2D dead;
layout(set = 0) uniform sampler2D with_set;
layout(binding = 1) uniform sampler2D stated;
layout(set = 1) uniform sampler2D other_set;
uniform Automatic { vec2 a; } automatic;
layout(binding = 0) uniform Shifted { vec2 b; } shifted;
layout(location = 0) out vec4 color;
void main() {
    color = texture(plain, automatic.a) + texture(with_set, shifted.b) + texture(other_set, vec2(0));
    if (false) color = texture(dead, vec2(0));
}
// expect:
//   OpDecorate %plain Binding 2
//   OpDecorate %dead Binding 0
//   OpDecorate %with_set Binding 0
//   OpDecorate %stated Binding 1
//   OpDecorate %other_set Binding 0
//   OpDecorate %automatic Binding 11
//   OpDecorate %shifted Binding 10
