#version 450
#include "scene.glsl"

// These match by name. The fragment shader reads no `tangent`, so linking drops it.
out vec3 normal;
out vec3 tangent;
out vec2 uv;

const vec2 CORNERS[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

// A cube of 36 vertices, with no vertex buffer.
void main() {
    int face = gl_VertexIndex / 6;
    mat3 axes = scene.rotation * (face < 3 ? 1.0 : -1.0);
    normal = axes[face % 3];
    tangent = axes[(face + 1) % 3];
    uv = CORNERS[gl_VertexIndex % 6];
    vec3 position = normal + uv.x * tangent + uv.y * cross(normal, tangent);
    gl_Position = vec4(position.x * 2.5, position.y * -2.5, 1.0, scene.distance - position.z);
}
