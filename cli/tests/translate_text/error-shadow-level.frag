// run: --emit=hlsl -o -
// The level is never dropped.
#version 450
layout(binding = 0) uniform sampler2DShadow map;
layout(location = 0) out float lit;
void main() { lit = textureLod(map, vec3(0.5), 2.0); }
// expect:
//   error-shadow-level.frag:6: error: cannot translate to HLSL: it has no level, bias or gradients for a shadow sampler before shader model 6.7; ask for that with --shader-model
//   1 error generated.
