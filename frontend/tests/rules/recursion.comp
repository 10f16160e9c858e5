#version 450
void odd(int n);
void even(int n) { odd(n - 1); } // error: recursive
void odd(int n) { even(n - 1); }
void missing(); // error: never defined
void unused_and_missing();
void main() { even(2); missing(); }
