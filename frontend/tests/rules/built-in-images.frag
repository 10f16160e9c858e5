#version 450
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform samplerCubeArrayShadow cubes;
layout(binding = 2) uniform sampler2DArrayShadow layers;
layout(binding = 3) uniform sampler2DMS samples;
layout(binding = 4) uniform texture2D bare;
layout(binding = 5, rgba8) readonly uniform image2D source;
layout(binding = 6, rgba32ui) writeonly uniform uimageCubeArray target;
layout(binding = 7, r32ui) uniform uimage2D counts;
layout(binding = 8, rg32ui) uniform uimage2D pairs;
layout(location = 0) in vec4 p;
layout(location = 1) flat in ivec2 at;
void main() {
    vec4 c = texture(plain, at, 1) + textureProj(plain, p) + textureProj(plain, p.xyz) + texelFetch(samples, at, 3);
    c.x = texture(cubes, p, 0.5) + textureGrad(layers, p, p.xy, p.zw);
    c = textureGatherOffset(plain, p.xy, at, 3) + textureGather(cubes, p, 0.5);
    ivec3 size = textureSize(cubes, 0) + imageSize(target);
    int resident = sparseTextureARB(plain, p.xy, c, 1.0);
    imageStore(target, size, uvec4(imageAtomicAdd(counts, at, 1)));
    texture(plain, p); // error: matches the call
    texture(cubes, p); // error: matches the call
    texture(samples, p.xy); // error: matches the call
    textureProj(layers, p); // error: matches the call
    textureSize(samples, 0); // error: matches the call
    textureLod(layers, p, 0.0); // error: level of detail for this shadow sampler
    textureOffset(plain, p.xy, at); // error: must be a constant expression
    textureOffset(plain, p.xy, ivec2(0, 8)); // error: from -8 to 7
    textureGather(plain, p.xy, 4); // error: from 0 to 3
    textureGather(plain, p.xy, at.x); // error: must be a constant expression
    texelFetch(bare, at, 0); // error: without a sampler
    imageStore(source, at, c); // error: it is `readonly`
    imageLoad(target, size); // error: it is `writeonly`
    imageAtomicAdd(pairs, at, 1u); // error: the format `r32ui`
    interpolateAtCentroid(p.xy);
    interpolateAtCentroid(c); // error: takes a shader input
}
