// run: reflect --target-env=vulkan1.2
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x_id = 7, local_size_y = 4) in;
layout(constant_id = 1) const int LIGHTS = 3;
layout(constant_id = 2) const float SCALE = -0.5;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; float weight; };
struct Light { vec3 color; float range[2]; };
layout(binding = 0) uniform Scene { layout(row_major) mat2x3 skew; Light lights[LIGHTS * 2]; };
layout(binding = 1) readonly buffer Samples { uint count; vec2 points[]; } samples;
layout(push_constant) uniform Push { layout(offset = 16) Node head; float last; } push;
void main() { push.head.next.weight = lights[0].range[1] * SCALE; }
// expect:
//   SPIR-V 1.5
//
//   Entry point main (GLCompute), workgroup size 1 (constant 7) x 4 x 1
//
//   Descriptors
//     set  binding  descriptor      count  type     name
//     0    0        uniform buffer  1      Scene    Scene
//     0    1        storage buffer  1      Samples  samples  readonly, unused
//
//   Push constants
//     offset  size  type  name
//     16      12    Push  push
//
//   Specialization constants
//     id  type   default  name
//     1   int    3        LIGHTS
//     2   float  -0.5     SCALE
//     7   uint   1
//
//   Struct Scene, 336 bytes
//     offset  size  type                      name
//     0       48    mat2x3                    skew    row_major, matrix stride 16
//     48      288   Light[6 (specializable)]  lights  array stride 48
//
//   Struct Light, 48 bytes
//     offset  size  type      name
//     0       12    vec3      color
//     16      32    float[2]  range  array stride 16
//
//   Struct Samples, 8 bytes
//     offset  size  type    name
//     0       4     uint    count   readonly
//     8       0     vec2[]  points  readonly, array stride 8
//
//   Struct Push, 28 bytes
//     offset  size  type   name
//     16      8     Node*  head
//     24      4     float  last
//
//   Struct Node, 12 bytes
//     offset  size  type   name
//     0       8     Node*  next
//     8       4     float  weight
