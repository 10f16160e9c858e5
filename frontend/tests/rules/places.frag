#version 450
layout(location = 0) in vec4 color;
layout(binding = 0) uniform U { float gain; };
layout(binding = 1) buffer B { readonly int seen; writeonly int sink; int both[]; };
layout(push_constant) uniform P { int pushed; };
layout(constant_id = 0) const int tuned = 1;
const int known = 2;
void fill(out int x) { x = 0; }
void keep(const int x) { x = 1; } // error: it is `const`
void main() {
    vec4 v;
    sink = seen + both.length();
    color.x = 1.0; // error: it is a shader input
    gain = 1.0; // error: it is a uniform
    pushed++; // error: it is a push constant
    seen = 1; // error: it is `readonly`
    both[0] = sink; // error: it is `writeonly`
    sink += abs(sink);
    tuned = 2; // error: it is a constant
    known = 3; // error: it is a constant
    v.xx = vec2(1); // error: names a component twice
    (v + v).x = 1.0; // error: not a variable
    fill(seen + 1); // error: not a variable
}
