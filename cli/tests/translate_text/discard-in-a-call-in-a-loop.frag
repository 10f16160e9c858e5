// run: --emit=hlsl -o -
// Only the `discard` in `keep_below` may end the loop, so that is inlined. `fade` is called once, and stays.
#version 450
layout(location = 0) in float start;
layout(location = 0) out float color;
void keep_below(float t) { if (t > 9.0) discard; }
float advance(float t) { keep_below(t); return t + 1.0; }
void fade() { if (start < 0.0) discard; }
void main() {
    fade();
    float t = start;
    while (t != 4.0) t = advance(t);
    color = t;
}
// expect:
//   // Translated by shaderc-rs.
//   static float start;
//   static float color;
//
//   struct StageInput {
//       float4 gl_Position : SV_Position;
//       float4 start : TEXCOORD0;
//   };
//
//   struct StageOutput {
//       float color : SV_Target0;
//   };
//
//   void fade() {
//       if (start < 0.0) discard;
//   }
//
//   void shader_main() {
//       fade();
//       float t = start;
//       while (t != 4.0) {
//           if (t > 9.0) {
//               discard;
//               return;
//           }
//           t += 1.0;
//       }
//       color = t;
//   }
//
//   StageOutput main(StageInput input) {
//       start = input.start.x;
//       shader_main();
//       StageOutput output = (StageOutput)0;
//       output.color = color;
//       return output;
//   }
