#version 460
#extension GL_EXT_float_ue8m0 : require
floatue8m0_t scale;
void main() { scale = floatue8m0_t(gl_LocalInvocationIndex); }
// expect:
//   line 4: Vulkan has no conversion to `floatue8m0_t`: make it from its bits
