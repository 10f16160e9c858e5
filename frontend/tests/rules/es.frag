#version 310 es
float undecided; // error: no default precision
uniform layout(binding = 0) sampler3D volume; // error: no default precision
int decided;
double wide; // error: reserved word
highp bool flag; // error: takes no precision
int computed = decided + 1; // error: not available
int open[]; // error: needs a size
layout(location = 0) in Block { int a; }; // error: not available
void main() {
    float converted = 1; // error: cannot convert
    int list[2] = { 1, 2 }; // error: not available
}
