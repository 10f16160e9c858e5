#version 450
// flags: -Wlints
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform U { int n; };
float total; // warning: `total` may be read
float ready;
void add(out float to) { to += 1.0; } // warning: `to` may be read
bool hit(out float t) { if (v.x > 0.0) return false; t = 1.0; return true; }
void fill(inout float x) { x = 1.0; }
void main() {
    float sum, branch, never, last, chosen, filled, t;
    vec4 part, indexed;
    for (int i = 0; i < n; ++i) sum += v[i]; // warning: `sum` may be read
    if (n > 0) branch = 1.0;
    color = vec4(branch); // warning: `branch` may be read
    color.x = never; // warning: `never` is read before
    part.xyz = v.xyz;
    color.xyz += part.xyz;
    color += part; // warning: `part` may be read
    for (int i = 0; i < 4; ++i) { last = v[i]; indexed[i] = last; }
    switch (n) { case 0: chosen = 1.0; break; case 1: chosen = 2.0; }
    float paired, found;
    if (n > 1) paired = 1.0;
    if (n > 1) color.x += paired;
    for (int i = 0; i < 4; ++i) if (i == 2) found = v[i];
    color.x += found;
    fill(filled);
    ready = 1.0;
    total += ready;
    add(sum);
    if (hit(t)) color += indexed * last * chosen * filled * t;
}
