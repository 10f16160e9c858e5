#version 450

layout(constant_id = 0) const float AMBIENT = 0.1;
layout(binding = 0) uniform Lights { vec4 directions[LIGHTS]; };
layout(location = 0) in vec3 surface_normal;
layout(location = 0) out vec4 color;

void main() {
    float light = AMBIENT;
    for (int i = 0; i < LIGHTS; i++) {
        light += max(dot(normalize(surface_normal), directions[i].xyz), 0.0);
    }
#ifdef FOG
    light = mix(light, 0.5, gl_FragCoord.z);
#endif
    color = vec4(vec3(light), 1.0);
}
