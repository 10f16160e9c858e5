#version 450
#extension GL_EXT_nonuniform_qualifier : require
// The mark survives a call, arithmetic and a variable.
// since: vulkan1.2
// has: OpCapability SampledImageArrayNonUniformIndexing
// has: NonUniform
layout(binding = 4) uniform sampler2D layers[1];
layout(location = 0) out vec4 color;
vec4 fetch(nonuniformEXT int layer) { return textureLod(layers[layer], vec2(2.5, 7.5) / 64.0, 0.0); }
void main() {
    color = round(fetch(int(gl_FragCoord.x) / 8) * 255.0);
}
// pixel 2 2: 2.0 7.0 5.0 255.0
