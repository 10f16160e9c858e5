#version 460
#extension GL_ARB_shader_viewport_layer_array : require
layout(vertices = 3) out;
void main() { gl_Layer = 1; }
// expect:
//   line 4: under Vulkan a control shader has no layer or viewport: set it in the evaluation shader
