#version 450
struct Broken { int a int b; }; // error: expected `;`
int first() { int x = (1 + ; return x; } // error: expected an expression
void main() {
    Broken broken;
    flaot f = 1.0; // error: cannot find the type `flaot`
    f += broken.b + first();
    int half = 1; // error: reserved word
    for (int i = 0 i < 2; i++) { f += i; } // error: expected `;`
    unknown(f + 1); // error: cannot find the function
    unknown(2);
    bool b = 1; // error: cannot convert
}
