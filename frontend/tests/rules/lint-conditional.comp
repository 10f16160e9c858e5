#version 450
// flags: --warn-lints=conditionally-initialized
layout(binding = 0) buffer B { int n; };
void main() {
    int paired, both;
    if (n > 1) paired = 1;
    if (n > 2) both = 1; else both = 2;
    if (n > 0) n = paired + both; // warning: `paired` may be read
}
