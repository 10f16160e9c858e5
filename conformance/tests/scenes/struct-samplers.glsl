// Samplers in structs, and the old texture functions.
//--- vert
attribute vec4 position;
attribute vec2 corner;
uniform sampler2D heights;
varying vec3 uv;
void main() { gl_Position = position; uv = vec3(corner, 1.0 + texture2DLod(heights, corner, 0.0).x); }
//--- frag
struct Layer { float weight; sampler2D map; vec2 shift; };
uniform Layer layers[2];
uniform sampler2DShadow depths;
varying vec3 uv;
vec4 shade(Layer layer) { return layer.weight * texture2DProj(layer.map, uv + vec3(layer.shift, 0)); }
void main() { gl_FragData[0] = shade(layers[0]) - shade(layers[1]) + shadow2D(depths, vec3(uv.xy, 0.51)); }
