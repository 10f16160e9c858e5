// define: GIVEN=1
// define: SQUARE(x)=x * x
// define: GIVEN=2
#version 460
__VERSION__ __LINE__ __FILE__ VULKAN GL_core_profile GL_FRAGMENT_SHADER GL_EXT_multiview GIVEN SQUARE(3)
GL_ES GL_SPIRV GL_VERTEX_SHADER GL_EXT_made_up
#define HERE __LINE__
#line 40 "other.glsl"
HERE __FILE__
#line 2 + 5 3
HERE __FILE__
// expect:
//   #version 460
//   460 5 "predefined.frag" 100 1 1 1 2 3 * 3
//   GL_ES GL_SPIRV GL_VERTEX_SHADER GL_EXT_made_up
//   #line 40 "other.glsl"
//   40 "other.glsl"
//   #line 7 3
//   7 3
