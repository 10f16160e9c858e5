#version 420
// flags: --dialect=opengl
#if defined(VULKAN) || defined(GL_compatibility_profile)
#error the macros are those of a driver
#endif
uniform sampler2D texture2D, sampler;
layout(shared) uniform Shared { vec4 a; };
layout(packed) uniform Packed { vec4 b; };
in Inputs { int index; }; // error: must be `flat`
highp bool precise_truth; // error: takes no precision
out vec4 color;

void main() {
    color = gl_Color; // error: is not available in GLSL 420
    color.x = gl_MaxLights; // error: is not available in GLSL 420
    gl_FragColor = color; // error: is not available in GLSL 420
    color.y = gl_DepthRange.near + noise1(a);
}
