#version 450
// flags: -Wlints
layout(binding = 0) uniform U { float u; };
layout(binding = 0) buffer B { float b; }; // warning: `B` is a storage buffer and `U` is a uniform buffer
layout(binding = 1) buffer Words { uint words[]; };
layout(binding = 1) buffer Floats { float floats[]; };
layout(binding = 2) uniform texture2D image;
layout(binding = 2) uniform sampler filtering;
layout(binding = 2) uniform Unused { float unused; };
layout(set = 1, binding = 0) uniform sampler2D other;
void main() {
    b = u + floats[words[0]] + textureLod(sampler2D(image, filtering), vec2(0), 0.0).x + texelFetch(other, ivec2(0), 0).x;
}
