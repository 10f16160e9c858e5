#version 450
float pick(float x) { return x; }
double pick(double x) { return x; }
void mixed(int a, float b) {}
void mixed(float a, int b) {}
int twice(int x);
float twice(int x); // error: another return type
void direction(int x);
void direction(out int x); // error: other parameter qualifiers
void body() {}
void body() {} // error: defined twice
int silent() {} // error: never returns a value
int bare() { return; } // error: needs a value
void chatty() { return 1; } // error: cannot return a value
void same(int a, int a) {} // error: declared twice
void shadow(int a) { int a; } // error: declared twice
void nothing(void a) {} // error: cannot be `void`
void open(int a[]) {} // error: needs a size
void handle(out sampler2D s) {} // error: opaque parameter
void main() {
    float f = pick(1);
    mixed(1, 1); // error: ambiguous
    pick(true); // error: no function matches
    later(); // error: cannot find the function `later`
    f(); // error: not a function
}
