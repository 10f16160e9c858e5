#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_buffer_reference : require
// Records every number of a block, in the order of the declarations.

#ifndef BLOCK
#define BLOCK layout(binding = 3) uniform
#endif

layout(constant_id = 0) const int LENGTH = 3;
layout(binding = 0) buffer Results { uint count; uint results[]; };
layout(buffer_reference) buffer Node { float weight; };

struct Inner { vec3 v; bool flag; float pair[2]; uint8_t tiny; };
struct Uneven { double wide; float narrow; };

BLOCK Block {
    float first;
    vec3 v3;
    int8_t i8;
    mat3 m3;
    layout(row_major) mat3x2 rows;
#ifndef SMALL
    u8vec3 u8;
    int16_t i16[3];
    f16vec2 halves;
    bvec3 flags;
    int64_t i64;
    dvec3 d3;
    float between;
    dmat2x3 dm;
    layout(row_major) mat2x4 row_array[2];
    ivec2 grid[2][3];
    Inner inner;
    uint16_t u16;
    Inner inners[2];
    Uneven unevens[2];
    float after_unevens;
    Node node;
    uint sized[LENGTH];
#endif
#ifdef TAIL
    vec3 tail[];
#endif
};

#define EACH(all, index) for (int index = 0; index < all.length(); index++)
#define PUT(value) results[count++] = uint(value);
#define PUT1(all) EACH(all, i) PUT(all[i])
#define PUT2(all) EACH(all, j) PUT1(all[j])
#define PUT_INNER(it) { PUT1(it.v) PUT(it.flag) PUT1(it.pair) PUT(it.tiny) }

void main() {
    PUT(first) PUT1(v3) PUT(i8) PUT2(m3) PUT2(transpose(rows))
#ifndef SMALL
    PUT1(u8) PUT1(i16) PUT1(float16BitsToUint16(halves)) PUT1(flags) PUT(i64) PUT1(d3) PUT(between) PUT2(dm)
    EACH(row_array, k) PUT2(transpose(row_array[k]))
    EACH(grid, k) PUT2(grid[k])
    PUT_INNER(inner) PUT(u16)
    EACH(inners, k) PUT_INNER(inners[k])
    EACH(unevens, k) { PUT(unevens[k].wide) PUT(unevens[k].narrow) }
    PUT(after_unevens) PUT(uint64_t(node)) PUT1(sized)
#endif
#ifdef TAIL
    for (int k = 0; k < 2; k++) PUT1(tail[k])
#endif
}
