// run: reflect --target-env=vulkan1.2
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform sampler2DArrayShadow shadows[2][3];
layout(binding = 1) uniform utexture2D textures[];
layout(binding = 2) uniform sampler linear;
layout(binding = 3, rg16f) writeonly uniform imageCube probe;
layout(binding = 4) uniform samplerBuffer texels;
layout(binding = 5, r32i) uniform iimageBuffer counters;
layout(binding = 6, input_attachment_index = 2) uniform subpassInputMS depth;
layout(set = 1, binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) in Varyings { mat2 basis; flat dvec3 wide; centroid vec2 uv; };
layout(location = 7, component = 2) flat in int index;
layout(location = 0, index = 1) out vec4 blend;
void main() { blend = texture(usampler2D(textures[index], linear), uv) + gl_FragCoord; }
// expect:
//   SPIR-V 1.5
//
//   Entry point main (Fragment)
//
//   Inputs
//     location   type   name
//     0          mat2   Varyings.basis
//     2          dvec3  Varyings.wide   flat
//     4          vec2   Varyings.uv     centroid
//     7          int    index           flat, component 2
//     FragCoord  vec4   gl_FragCoord
//
//   Outputs
//     location  type  name
//     0         vec4  blend  index 1
//
//   Descriptors
//     set  binding  descriptor              count  type                      name
//     0    0        combined image sampler  6      sampler2DArrayShadow[6]   shadows   unused
//     0    1        sampled image           any    utexture2D[]              textures
//     0    2        sampler                 1      sampler                   linear
//     0    3        storage image           1      imageCube                 probe     writeonly, Rg16f, unused
//     0    4        uniform texel buffer    1      samplerBuffer             texels    unused
//     0    5        storage texel buffer    1      iimageBuffer              counters  R32i, unused
//     0    6        input attachment        1      subpassInputMS            depth     attachment 2, unused
//     1    0        acceleration structure  1      accelerationStructureEXT  scene     unused
