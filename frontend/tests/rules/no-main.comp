#version 450 // error: no `main`
void helper() {}
