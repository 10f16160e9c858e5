// Values are built and converted at 32 bits, so that the module needs neither Float16 nor Int16.
// show: OpCapability
// code: no
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { f16vec2 pair; uint16_t count; int whole; };
void main() {
    pair = f16vec2(whole);
    count = uint16_t(pair.x);
}
// expect:
//   OpCapability Shader
//   OpCapability StorageBuffer16BitAccess
