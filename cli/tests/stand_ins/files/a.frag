#version 450
layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
struct Light { float power; vec2 at; };
float last;
float shade(float amount, inout float carried) {
    float scaled = amount * 2.0;
    if (amount > 1.0) scaled += carried;
    carried = scaled * amount;
    return scaled;
}
void main() {
    float sum = 0.0;
    Light light = Light(tint.x, tint.yz);
    for (int step = 0; step < int(tint.w); step++) {
        sum += shade(tint.x, light.power);
        last = sum;
    }
    color = vec4(sum, light.at, last);
}
