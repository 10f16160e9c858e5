// Each way to read a rectangle texture.
//--- vert
#version 140
in vec4 position;
in vec2 corner;
out vec2 uv;
void main() { gl_Position = position; uv = corner; }
//--- frag
#version 140
uniform sampler2DRect sheet;
in vec2 uv;
out vec4 color;
vec4 through(sampler2DRect given, vec2 at) { return textureGrad(given, at, vec2(1, 0), vec2(0, 1)); }
void main() {
    vec2 at = uv * textureSize(sheet);
    color.r = texture(sheet, at).r + texture2DRectProj(sheet, vec4(at, 9, 2)).g;
    color.g = texelFetch(sheet, ivec2(gl_FragCoord.xy) / ivec2(4, 8)).b;
    color.b = textureOffset(sheet, at, ivec2(1, -1)).a + textureProj(sheet, vec3(at, 1.5)).r;
    color.a = through(sheet, at.yx).g;
}
