#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT Payload {
    layout(offset = 16) float distance; // error: not for a member of such a block
    layout(row_major) mat3 basis; // error: not for a member of such a block
};
void main() {}
