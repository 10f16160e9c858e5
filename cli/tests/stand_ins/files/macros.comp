#version 450
#ifndef WIDTH
#define WIDTH 1
#endif
layout(local_size_x = WIDTH) in;
#ifdef EXTRA
layout(binding = 3) buffer Extra { uint count; };
#endif
void main() {
#ifdef EXTRA
    count = 1u;
#endif
}
