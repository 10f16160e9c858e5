// run: print
#version 450
#extension GL_EXT_control_flow_attributes : require
struct Light { vec3 direction; mediump float power[2]; };
layout(binding = 1) uniform Scene { layout(row_major) mat3x4 view; Light light; };
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(constant_id = 4) const int TAPS = 3;
layout(location = 0) out vec4 color;
float bias = light.power[0];
void widen(inout float radii[TAPS + 1], out int count) { count = radii.length(); }
void main() {
    float radii[TAPS + 1];
    int count;
    widen(radii, count);
    [[unroll]] for (int i = 0; i < count; i++) color.x += texture(shadows, view * light.direction) * -radii[i];
    do --count; while (count > 0);
    [[flatten]] if (count == 0) color = bias > 0 ? color.wzyx : vec4(1, 2, 3, 4);
}
// expect:
//   struct Light {
//     vec3 direction
//     mediump float[2] power
//   }
//   std140 block Scene {
//     row_major mat3x4 view
//     Light light
//   }
//   binding(1) uniform Scene
//   binding(2) uniform sampler2DArrayShadow shadows
//   constant_id(4) const specialized int TAPS = 3
//   location(0) output vec4 color
//   private float bias
//   prologue {
//     bias = light.power[0]
//   }
//   fn widen(inout float[TAPS + 1] radii, out int count) {
//     count = int(TAPS + 1)
//   }
//   fn main() {
//     float[TAPS + 1] radii
//     int count
//     widen(radii, count)
//     {
//       int i = 0
//       [[control(0x1, [])]] loop while i < count step i then= previous + 1 {
//         color.x = previous + (image_sample_implicit_lod(shadows, view * light.direction) * (-radii[i]))
//       }
//     }
//     loop {
//       count = previous - 1
//     } while count > 0
//     [[flatten]] if count == 0 {
//       color = (bias > 0.0) ? color.wzyx : vec4(1.0, 2.0, 3.0, 4.0)
//     }
//   }
