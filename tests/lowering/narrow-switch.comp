// show: OpCapability
// code: no
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int16_t kind; int result; };
void main() {
    switch (kind) { case -1s: result = 1; }
}
// expect:
//   OpCapability Shader
//   OpCapability StorageBuffer16BitAccess
//   OpCapability Int16
