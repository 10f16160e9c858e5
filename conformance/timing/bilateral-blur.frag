#version 450
#extension GL_EXT_control_flow_attributes : require
// A 7 by 7 filter with a table of weights.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 4) uniform sampler2D image;
const float WEIGHTS[7] = float[](0.05, 0.1, 0.2, 0.3, 0.2, 0.1, 0.05);

void main() {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < 7; y++) {
        for (int x = 0; x < 7; x++) {
            vec2 at = uv + vec2(x - 3, y - 3) / vec2(textureSize(image, 0));
            float likeness = exp(-8.0 * length(texture(image, at).rgb - texture(image, uv).rgb));
            sum += vec4(texture(image, at).rgb, 1.0) * WEIGHTS[x] * WEIGHTS[y] * likeness;
        }
    }
    color = sum / sum.w;
}
