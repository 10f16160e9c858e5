#version 450
#pragma shader_stage(fragment)

layout(location = 0) in vec3 normal;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Lights {
    vec4 directions[4];
    vec4 ambient;
};

float diffuse(vec3 toward) {
    return max(dot(normalize(normal), toward), 0.0);
}

void main() {
    vec4 surface = texture(albedo, uv);
    if (surface.a < 0.5) discard;

    vec3 light = ambient.rgb;
    for (int i = 0; i < 4; ++i) light += diffuse(directions[i].xyz) * directions[i].w;
    color = vec4(surface.rgb * light, 1.0);
}
// expect:
//   -O0: 71
//   -O: 127
