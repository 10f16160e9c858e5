#version 460
void main() {
    int i;
    for (int i = 0; bool go = i < 2; ++i) { if (go) continue; }
    do { int i; } while (false);
    for (int j;;) { int j; } // error: declared twice
    break; // error: outside any loop
    switch (i) { case 0: continue; } // error: outside any loop
    switch (i) { case 1: case 1: break; } // error: twice
    switch (i) { default: default: break; } // error: twice
    switch (i) { i++; case 0: break; } // error: begins with a label
    switch (i) { case 0: if (true) { case 1: break; } } // error: directly inside a switch
    switch (i) { case 0: } // error: needs a statement
    switch (1.0) { default: break; } // error: an integer to switch on
    while (i) {} // error: expected a `bool` condition
    discard; // error: cannot be used in a compute shader
    { int inner; }
    inner = 1; // error: cannot find the variable
}
