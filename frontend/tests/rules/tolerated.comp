#version 460
#extension all : warn
layout(constant_id = 0) const int N = 1;
const vec2 CORNERS[2] = { vec2(0), vec2(1) };
const vec2 CORNER = CORNERS[N];
layout(binding = 0) uniform highp Block { float first; layout(offset = 4) vec3 rounded_up; };
void take(float list[N + 1]) {}
void main() {
    float given[1 + N], same[given.length()];
    take(same);
    switch (N) { float early; case 0: early = CORNER.x; break; }
    while (const bool go = first > 0.0) {}
}
