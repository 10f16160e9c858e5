// An array of subroutine uniforms, a stated index and an `inout` parameter.
//--- vert
#version 430
in vec4 position;
in vec2 corner;
out vec2 uv;
void main() { gl_Position = position; uv = corner; }
//--- frag
#version 430
subroutine vec2 Warp(vec2 at, inout float trips);
subroutine(Warp) vec2 unused(vec2 at, inout float trips) { return vec2(7); }
subroutine(Warp) vec2 second(vec2 at, inout float trips) { trips *= 3.0; return at * at; }
layout(index = 0) subroutine(Warp) vec2 chosen(vec2 at, inout float trips) { trips += 1.0; return 1.0 - at.yx; }
subroutine uniform Warp selected[2];
in vec2 uv;
out vec4 color;
void main() {
    float trips = 0.5;
    vec2 at = uv;
    for (int i = 0; i < selected.length(); i++) at = selected[i](at, trips);
    color = vec4(at, trips, 1);
}
