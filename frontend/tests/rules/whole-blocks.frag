#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer Data { bool on; } all[2];
layout(binding = 1) buffer Open { float rest[]; } open;
layout(binding = 2) uniform texture2D picture;
layout(binding = 3) uniform sampler nearest;
void nothing() {}
void take(sampler2D combined) {}
void main() {
    all == all; // error: cannot apply `==`
    all = all; // error: whole block
    true ? all : all; // error: cannot apply `:`
    open, 1; // error: cannot apply `,`
    nonuniformEXT(nothing()); // error: cannot copy
    take(nonuniformEXT(sampler2D(picture, nearest))); // error: argument of a built-in
}
