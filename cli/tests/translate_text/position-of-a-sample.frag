// run: --emit=hlsl -o -
// Without `sample`, Direct3D gives every sample the pixel's centre.
#version 450
layout(location = 0) out vec2 color;
void main() { color = gl_FragCoord.xy * float(gl_SampleID); }
// expect:
//   // Translated by shaderc-rs.
//   static float4 gl_FragCoord;
//   static int gl_SampleID;
//   static float2 color;
//
//   struct StageInput {
//       sample float4 gl_Position : SV_Position;
//   };
//
//   struct StageOutput {
//       float2 color : SV_Target0;
//   };
//
//   void shader_main() {
//       color = gl_FragCoord.xy * float(gl_SampleID);
//   }
//
//   StageOutput main(StageInput input, uint SampleIndex : SV_SampleIndex) {
//       gl_FragCoord = float4(input.gl_Position.xyz, 1.0 / input.gl_Position.w);
//       gl_SampleID = SampleIndex;
//       shader_main();
//       StageOutput output = (StageOutput)0;
//       output.color = color;
//       return output;
//   }
