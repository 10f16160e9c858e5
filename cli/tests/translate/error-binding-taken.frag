// run: -fsplit-samplers=1
#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2D normals;
void main() {}
// expect:
//   error-binding-taken.frag: error: the sampler of `albedo` would have set 0, binding 1, which `normals` has; choose another offset for samplers
//   1 error generated.
