#version 450
// Fetches, gathers and samples of one texture are told apart by every operand. A location means nothing here.
// lacks: Location
#include "put.glsl"
layout(binding = 4, location = 7) uniform sampler2D ramp;
ivec4 bytes(vec4 texel) { return ivec4(round(texel * 255.0)); }
vec4 at(sampler2D image, vec2 texel) { return textureLod(image, (texel + 0.5) / vec2(textureSize(image, 0)), 0.0); }
void main() {
    ivec2 place = ivec2(I(6), 3);
    put(bytes(texelFetch(ramp, place, 0))); // = 6 3 5 255
    put(bytes(texelFetchOffset(ramp, place, 0, ivec2(1, -1))).xy); // = 7 2
    put(bytes(at(ramp, vec2(place))).z); // = 5
    put(bytes(textureGather(ramp, vec2(place) / 64.0, 0))); // = 5 6 6 5
    put(bytes(textureGather(ramp, vec2(place) / 64.0, 1))); // = 3 3 2 2
    put(bytes(textureProjLod(ramp, vec3(vec2(place) + 0.5, 64.0), 0.0)).xy); // = 6 3
}
