#version 410
const int SLOT = 3;
layout(location = 0) invariant flat centroid out float ordered;
layout(location = 1) flat invariant out float late_invariant; // error: this order of qualifiers
layout(location = 2) centroid flat out float late_flat; // error: this order of qualifiers
layout(location = SLOT) out float named; // error: not a literal
void early(const in float value) {}
void late(in const float value) {} // error: this order of qualifiers
void main() {}
