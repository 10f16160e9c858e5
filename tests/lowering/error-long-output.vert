#version 460
#extension GL_EXT_long_vector : require
layout(location = 0) out vector<float, 5> weights;
void main() {}
// expect:
//   line 3: a vector that passes between shaders has at most four components: use an array
