// options: relaxed
#version 450
layout(binding = 0) uniform Fog { float density; };
uniform float exposure;
layout(location = 0) out float light;
void main() { light = exposure * density; }
// expect:
//   line 4: this goes in `gl_DefaultUniformBlock`, whose binding 0 another resource has: use the option `-fauto-bind-uniforms`
