#version 450
layout(binding = 0) uniform sampler2DArray layers;
void main() {
    mix(vec3(0), vec2(1), 0.5);
    texture(layers, vec2(0));
    subgroupElect();
}
// expect:
//   built-in-candidates.frag:4: error: no overload of the built-in function matches the call `mix(vec3, vec2, float)`
//     --> built-in-candidates.frag:4:5
//     |
//   4 |     mix(vec3(0), vec2(1), 0.5);
//     |     ^^^
//     |
//     = note: candidate: `mix(vec3, vec3, vec3)`
//     = note: candidate: `mix(vec3, vec3, float)`
//     = note: candidate: `mix(vec3, vec3, bvec3)`
//     = note: candidate: `mix(ivec3, ivec3, bvec3)`
//   built-in-candidates.frag:5: error: no overload of the built-in function matches the call `texture(sampler2DArray, vec2)`
//     --> built-in-candidates.frag:5:5
//     |
//   5 |     texture(layers, vec2(0));
//     |     ^^^^^^^
//     |
//     = note: candidate: `texture(sampler2DArray, vec3)`
//     = note: candidate: `texture(sampler2DArray, vec3, float)`
//   built-in-candidates.frag:6: error: `subgroupElect()` is not available in GLSL 450
//     --> built-in-candidates.frag:6:5
//     |
//   6 |     subgroupElect();
//     |     ^^^^^^^^^^^^^
//     |
//     = help: add `#extension GL_KHR_shader_subgroup_basic : require`
