// run: required
// The mark goes back through variables, and stops at a call.
#version 450
layout(location = 0) in vec3 v;
layout(location = 0) out vec2 color;
float twice(float x) { return x + x; }
precise float exact(float x) { return x * x - 1.0; }
void main() {
    float product = v.x * v.y, other = v.y * v.z;
    product += v.z;
    precise float sum = twice(product - 1.0) + 2.0;
    color = vec2(sum, other + exact(v.x));
}
// expect:
//   fn twice(float x) -> float {
//     return x + x
//   }
//   fn exact(float x) -> precise float {
//     return (x precise * x) precise - 1.0
//   }
//   fn main() {
//     float product = v.x precise * v.y
//     float other = v.y * v.z
//     product = previous precise + v.z
//     precise float sum = twice(product precise - 1.0) precise + 2.0
//     color = vec2(sum, other + exact(v.x))
//   }
