// run: --emit=glsl300es -o -
// Each pair is a sampler, and inputs are matched by name.
#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2D depth;
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform samplerShadow closer;
layout(location = 3) centroid in vec3 place;
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(depth, nearest), place.xy) * texture(sampler2DShadow(depth, closer), place);
    color.a = float(findMSB(uint(textureSize(depth, 0).x)));
}
// expect:
//   #version 300 es
//   // Translated by shaderc-rs.
//   precision highp float;
//   precision highp int;
//
//   centroid in vec3 location_3; // place
//   layout(location = 0) out vec4 color;
//   uniform highp sampler2D depth_nearest;
//   uniform highp sampler2DShadow depth_closer;
//
//   int highest_bit(uint x) {
//       int found = int(min(x, 1u)) - 1;
//       for (uint width = 16u; width > 0u; width >>= 1u) {
//           uint shift = min(x >> width, 1u) * width;
//           x >>= shift;
//           found += int(shift);
//       }
//       return found;
//   }
//
//   void main() {
//       color = texture(depth_nearest, location_3.xy) * texture(depth_closer, location_3);
//       color.w = float(highest_bit(uint(textureSize(depth_nearest, 0).x)));
//   }
