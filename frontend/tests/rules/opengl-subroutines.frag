#version 430
// flags: --dialect=opengl
subroutine vec4 Shade(vec3 normal, out float gloss);
subroutine void Other();
layout(index = 2) subroutine(Shade) vec4 matte(vec3 normal, out float gloss) { return vec4(normal, gloss = 0); }
layout(index = 2) subroutine(Shade) vec4 twin(vec3 n, out float g) { return vec4(g = 1); } // error: has this index
subroutine(Shade, Other) vec4 wrong(vec3 n, out float g) { return vec4(g = 1); } // error: not those of `Other`
subroutine uniform Shade shade, layers[3];
subroutine uniform matte misnamed; // error: not a subroutine type
subroutine uniform Shade open[]; // error: needs a size
out vec4 color;

void main() {
    float gloss;
    color = shade(vec3(1), gloss) + layers[layers.length() - 1](ivec3(0), gloss) + matte(vec3(0), gloss);
    shade(1.0, gloss); // error: do not fit the subroutine type `Shade`
    layers(vec3(1), gloss); // error: called by its elements
    layers[3](vec3(1), gloss); // error: out of range
    shade = shade; // error: expected `(`
}
