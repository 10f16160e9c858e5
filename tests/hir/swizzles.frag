// run: swizzles
#version 450
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;
void main() {
    color.rgba = v.wzyx.wzyx;
    color.zyx.xz = v.zyx.x.xx;
    color.xy = v.xy;
}
// expect:
//   fn main() {
//     color = v
//     color.zx = v.zz
//     color.xy = v.xy
//   }
