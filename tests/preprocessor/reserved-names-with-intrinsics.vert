#version 450
#extension GL_EXT_spirv_intrinsics : enable
#define GL_MY__extension(a) x######a
GL_MY__extension(1)
// expect:
//   #version 450
//   #extension GL_EXT_spirv_intrinsics : enable
//   x1
