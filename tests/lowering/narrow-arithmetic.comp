// show: OpCapability
// code: no
// Only the type that is computed with needs its arithmetic.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { float16_t half_value; int16_t short_value; int whole; };
void main() { half_value += half_value; whole = int(short_value); }
// expect:
//   OpCapability Shader
//   OpCapability StorageBuffer16BitAccess
//   OpCapability Float16
