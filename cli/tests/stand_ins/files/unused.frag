#version 450
#extension GL_EXT_debug_printf : require
layout(constant_id = 1) const int count = 2;
layout(constant_id = 2) const float spare = 0.5;
layout(binding = 0) uniform Used { float scale; };
layout(binding = 1) uniform sampler2D idle;
layout(location = 0) in float x;
layout(location = 1) in float ignored;
layout(location = 0) out float color;
void main() {
    debugPrintfEXT("%f", x);
    color = x * scale * float(count);
}
