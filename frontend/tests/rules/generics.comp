#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const uint N = 16;
void main() {
    coopmat<float, 3, N, N / 2, 2> a = coopmat<float, 3, N, N / 2, 2>(0);
    coopmat<float, 3, N, N, 2> b;
    a = a * 2.0 + a;
    vec3 three = vector<float, 3>(1);
    vector<int, 6> six = vector<int, 6>(three, three) << 1;
    a + b; // error: cannot apply `+`
    a + 1.0; // error: cannot apply `+`
    six[6]; // error: out of range
    vector<float> short_of_one; // error: takes the parameters
    coopmat<bool, 3, 8, 8, 0> flags; // error: takes the parameters
}
