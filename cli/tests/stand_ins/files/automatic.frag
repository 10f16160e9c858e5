#version 450
uniform sampler2D albedo;
uniform Material { vec4 factor; };
in vec2 uv;
out vec4 color;
void main() { color = texture(albedo, uv) * factor; }
