#ifndef LIGHTS
#define LIGHTS 1
#endif
layout(binding = 0) uniform Lights { vec4 colors[LIGHTS]; };

vec4 light() {
    vec4 sum = vec4(0);
    for (int i = 0; i < LIGHTS; i++) sum += colors[i];
    return sum;
}
