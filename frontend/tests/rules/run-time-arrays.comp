#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
layout(buffer_reference) buffer Far { float far[]; };
layout(binding = 0) buffer Near { Far link; float near[]; };
struct Material { sampler2D albedo; };
uniform Material material; // error: cannot hold a sampler
void main() {
    near.length();
    link.far.length(); // error: behind a reference
    float copy[] = near; // error: cannot copy
    nonuniformEXT(near)[0]; // error: cannot copy
    near = near; // error: has no size
}
