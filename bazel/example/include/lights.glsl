#pragma once

struct Light {
    vec3 direction;
    vec3 color;
};

layout(binding = 0) uniform Lights {
    Light lights[LIGHTS];
};
