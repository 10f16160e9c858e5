#version 450
#extension GL_EXT_long_vector : require
vector<float, 65532> longest;
vector<float, 2000000000> huge; // error: limited to 65532 components
void main() {}
