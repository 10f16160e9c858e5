#version 450
float16_t half_float;
layout(binding = 0, scalar) buffer B { vec3 v[]; };
void main() {}
// expect:
//   missing-extension.frag:2: error: cannot find the type `float16_t`
//     --> missing-extension.frag:2:1
//     |
//   2 | float16_t half_float;
//     | ^^^^^^^^^ not declared
//     |
//     = help: add `#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require`
//   missing-extension.frag:3: error: the layout qualifier `scalar` is not available in GLSL 450
//     --> missing-extension.frag:3:21
//     |
//   3 | layout(binding = 0, scalar) buffer B { vec3 v[]; };
//     |                     ^^^^^^
//     |
//     = help: add `#extension GL_EXT_scalar_block_layout : require`
