#version 460
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform sampler2D combined;
layout(binding = 1) uniform texture2D alone;
layout(binding = 2) uniform sampler nearest;
layout(binding = 3, r32f) uniform image2D target;
layout(binding = 4) uniform accelerationStructureEXT scene;
layout(binding = 5) uniform First { float a; };
layout(binding = 6, set = 1) uniform Second { float b; };
layout(binding = 7) buffer Third { float c; };
layout(location = 0) out vec4 color;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0u, 255u, vec3(0), 0.0, vec3(1), 1.0);
    color = texture(combined, vec2(a)) + texture(sampler2D(alone, nearest), vec2(b)) + imageLoad(target, ivec2(c));
}
