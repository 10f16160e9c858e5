// run: reflect --target-env=vulkan1.3
#version 460
#extension GL_EXT_float_ue8m0 : require
layout(binding = 0) buffer Scales { floatue8m0_t scale; int whole; };
void main() { whole = int(scale); }
// expect:
//   SPIR-V 1.6
//
//   Entry point main (GLCompute), workgroup size 1 x 1 x 1
//
//   Descriptors
//     set  binding  descriptor      count  type    name
//     0    0        storage buffer  1      Scales  Scales
//
//   Struct Scales, 8 bytes
//     offset  size  type          name
//     0       1     floatue8m0_t  scale
//     4       4     int           whole
