#version 450
float plain[];
shared float plain[3]; // error: declared twice
int, listed;
void main() { listed = 1; }
