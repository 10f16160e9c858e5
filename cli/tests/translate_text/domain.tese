// run: --emit=hlsl -o -
// It says what its hull shader has to state.
#version 450
layout(quads, fractional_odd_spacing, cw) in;
layout(location = 0) patch in float size;
void main() { gl_Position = mix(gl_in[0].gl_Position, gl_in[3].gl_Position, gl_TessCoord.x) * size * gl_TessLevelInner[1]; }
// expect:
//   // Translated by shaderc-rs.
//   static float size;
//   static float4 gl_PositionIn[32];
//   static float gl_TessLevelInner[2];
//   static float3 gl_TessCoord;
//   static float4 gl_Position;
//
//   struct StageInput {
//       float4 gl_Position : SV_Position;
//   };
//
//   struct StageOutput {
//       float4 gl_Position : SV_Position;
//   };
//
//   // The hull shader needs TESS_EDGES=4 TESS_PARTITIONING="fractional_odd" TESS_TOPOLOGY="triangle_cw".
//   #define TESS_EDGES 4
//   // The hull shader's number of output control points.
//   #ifndef TESS_INPUT_POINTS
//   #define TESS_INPUT_POINTS 4
//   #endif
//
//   struct PatchConstants {
//       float gl_TessLevelOuter[TESS_EDGES] : SV_TessFactor;
//   #if TESS_EDGES > 2
//       float gl_TessLevelInner[TESS_EDGES - 2] : SV_InsideTessFactor;
//   #endif
//       float4 size : PATCH0;
//   };
//
//   void shader_main() {
//       gl_Position = lerp(gl_PositionIn[0], gl_PositionIn[3], (float4)gl_TessCoord.x) * size * gl_TessLevelInner[1];
//   }
//
//   [domain("quad")]
//   StageOutput main(PatchConstants patch, const OutputPatch<StageInput, TESS_INPUT_POINTS> input, float2 location : SV_DomainLocation) {
//       gl_TessCoord = float3(location, 0.0);
//       for (int vertex = 0; vertex < TESS_INPUT_POINTS; vertex++) {
//           gl_PositionIn[vertex] = input[vertex].gl_Position;
//       }
//   #if TESS_EDGES > 2
//       for (int edge = 0; edge < TESS_EDGES - 2; edge++) gl_TessLevelInner[edge] = patch.gl_TessLevelInner[edge];
//   #endif
//       size = patch.size.x;
//       shader_main();
//       StageOutput output = (StageOutput)0;
//       output.gl_Position = gl_Position;
//       return output;
//   }
