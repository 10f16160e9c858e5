#version 450
void main() {
    vec4 short_of_one = vec4(
        1,
        2,
        3
    ); // error: too few components
    missing(
        1
    ); // error: cannot find the function
}
