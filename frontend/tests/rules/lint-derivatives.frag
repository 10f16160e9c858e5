#version 450
#extension GL_EXT_nonuniform_qualifier : require
// flags: -Wlints
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int material;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2D images[];
layout(binding = 2) buffer B { vec4 values[8]; } buffers[];
vec4 fetch(int index) { return texture(images[index], uv); }
void main() {
    color = texture(image, uv);
    if (color.a < 0.5) discard;
    if (material > 0) color += texture(image, uv);
    if (uv.x > 0.5) color += texture(image, uv); // warning: takes derivatives
    if (uv.x > 0.5) color += textureLod(image, uv, 0.0);
    color.x += uv.y > 0.0 ? dFdx(uv.x) : 0.0; // warning: takes derivatives
    color.y += dFdx(uv.x) > 0.0 ? 1.0 : 0.0;
    int index = int(gl_FragCoord.x);
    color += texture(images[index], uv); // warning: index into descriptors
    color += texture(images[nonuniformEXT(index)], uv) + texture(nonuniformEXT(images[index]), uv);
    color += buffers[index].values[0]; // warning: index into descriptors
    color += buffers[0].values[index] + fetch(material);
    color += fetch(index); // warning: index into descriptors
}
