#version 450
layout(local_size_x = 8) in;
layout(constant_id = 0) const int STEP = 2;
layout(binding = 0) buffer Values { float values[]; };
layout(binding = 1) uniform texture2D layers[2];
layout(binding = 4) uniform sampler nearest;

void main() {
    values[values.length() - STEP] = textureLod(sampler2D(layers[1], nearest), vec2(0), 0).x;
}
