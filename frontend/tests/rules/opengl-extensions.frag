#version 120
// flags: --dialect=opengl
#extension GL_OES_standard_derivatives : enable // warning: extension not supported
uniform sampler2D map;
uniform sampler2DRect sheet;
vec4 early() { return texture2DGradARB(map, vec2(0), vec2(0), vec2(0)); } // error: is not available
#extension GL_ARB_shader_texture_lod : require
vec4 levels() { return texture2DLod(map, vec2(0), 1) + texture2DGradARB(map, vec2(0), vec2(0), vec2(0)); }
#extension GL_ARB_uniform_buffer_object : require
layout(std140) uniform Block { vec4 tint; };
uniform Named { vec4 other; } named; // error: instance name
#extension GL_ARB_shading_language_420pack : require
layout(binding = 2) uniform sampler2D bound;
const float weights[] = { 1, 2 };
#extension GL_EXT_gpu_shader4 : require
flat varying unsigned int id;
uniform isampler2DArray layers;
varying out vec4 color;

void main() {
    unsigned int bits = (id << 2u) % unsigned int(3);
    color = texture2DRect(sheet, vec2(1)) + texelFetch2D(map, textureSize2D(map, 0) / 2, 0) + truncate(1.5);
    color += vec4(texture2DArrayOffset(layers, vec3(0), ivec2(1))) + gl_PrimitiveID;
}
