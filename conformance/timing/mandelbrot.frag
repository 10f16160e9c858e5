#version 450
#extension GL_EXT_control_flow_attributes : require
// An escape-time loop with four samples a pixel, and a palette chosen by branches.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

int escape(vec2 c) {
    vec2 z = c;
    for (int i = 0; i < 64; i++) {
        if (z.x * z.x + z.y * z.y > 4.0) return i;
        z = vec2(z.x * z.x - z.y * z.y + c.x, 2.0 * z.x * z.y + c.y);
    }
    return -1;
}

vec3 palette(int trips) {
    if (trips < 0) return vec3(0.0);
    float t = float(trips) / 64.0;
    if (t < 0.25) return vec3(t * 4.0, 0.0, 0.5);
    return vec3(1.0, t, 0.5 - t * 0.5);
}

void main() {
    color = vec4(0.0, 0.0, 0.0, 1.0);
    for (int i = 0; i < 4; i++) color.rgb += palette(escape((uv + vec2(i % 2, i / 2) / 512.0) * 3.0 - vec2(2.0, 1.5))) / 4.0;
}
