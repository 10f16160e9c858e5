#version 450
// flags: -Wlints
// shaderc-rs: allow-file(integer-division)
layout(binding = 0) buffer B { float x; };
void main() {
    x = 1 / 2;
    x = sqrt(-1.0); // shaderc-rs: allow(undefined-argument)
    x = sqrt(-1.0); // warning: undefined
    // shaderc-rs: allow(reversed-bounds, undefined-argument)
    x = clamp(x, 1.0, 0.0) + sqrt(-1.0);
    x = sqrt(-1.0); /* shaderc-rs: allow(reversed-bounds) */ // warning: undefined
    /* shaderc-rs: allow(reversed-bound) */ // warning: no lint is named `reversed-bound`
}
