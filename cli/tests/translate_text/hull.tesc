// run: --emit=hlsl -o -
// The patch is computed from the finished control points.
#version 450
layout(vertices = 3) out;
layout(location = 0) patch out float size;
void main() {
    int own = gl_InvocationID;
    gl_out[gl_InvocationID].gl_Position = gl_in[own].gl_Position;
    barrier();
    size = distance(gl_out[0].gl_Position, gl_out[1].gl_Position);
    gl_TessLevelOuter[own] = size;
}
// expect:
//   // Translated by shaderc-rs.
//   static float4 gl_PositionIn[32];
//   static int gl_InvocationID;
//   static float size;
//   static float4 gl_Position[3];
//   static float gl_TessLevelOuter[4];
//
//   struct StageInput {
//       float4 gl_Position : SV_Position;
//   };
//
//   struct StageOutput {
//       float4 gl_Position : SV_Position;
//   };
//
//   // The domain shader says what the first three must be. The last is the draw's.
//   #ifndef TESS_EDGES
//   #define TESS_EDGES 3
//   #endif
//   #ifndef TESS_PARTITIONING
//   #define TESS_PARTITIONING "integer"
//   #endif
//   #ifndef TESS_TOPOLOGY
//   #define TESS_TOPOLOGY "triangle_ccw"
//   #endif
//   #ifndef TESS_INPUT_POINTS
//   #define TESS_INPUT_POINTS 3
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
//       int own = gl_InvocationID;
//       gl_Position[gl_InvocationID] = gl_PositionIn[own];
//       size = distance(gl_Position[0], gl_Position[1]);
//       gl_TessLevelOuter[own] = size;
//   }
//
//   PatchConstants patch_constants(InputPatch<StageInput, TESS_INPUT_POINTS> input, const OutputPatch<StageOutput, 3> control_points) {
//       for (int vertex = 0; vertex < TESS_INPUT_POINTS; vertex++) {
//           gl_PositionIn[vertex] = input[vertex].gl_Position;
//       }
//       for (int vertex_1 = 0; vertex_1 < 3; vertex_1++) {
//           gl_Position[vertex_1] = control_points[vertex_1].gl_Position;
//       }
//       for (uint control_point = 0u; control_point < 3u; control_point++) {
//           gl_InvocationID = control_point;
//           shader_main();
//       }
//       PatchConstants patch = (PatchConstants)0;
//       for (int edge = 0; edge < TESS_EDGES; edge++) patch.gl_TessLevelOuter[edge] = gl_TessLevelOuter[edge];
//       patch.size.x = size;
//       return patch;
//   }
//
//   #if TESS_EDGES == 2
//   [domain("isoline")]
//   #elif TESS_EDGES == 3
//   [domain("tri")]
//   #else
//   [domain("quad")]
//   #endif
//   [partitioning(TESS_PARTITIONING)]
//   [outputtopology(TESS_TOPOLOGY)]
//   [outputcontrolpoints(3)]
//   [patchconstantfunc("patch_constants")]
//   StageOutput main(InputPatch<StageInput, TESS_INPUT_POINTS> input, uint control_point : SV_OutputControlPointID) {
//       for (int vertex_2 = 0; vertex_2 < TESS_INPUT_POINTS; vertex_2++) {
//           gl_PositionIn[vertex_2] = input[vertex_2].gl_Position;
//       }
//       gl_InvocationID = control_point;
//       shader_main();
//       StageOutput output = (StageOutput)0;
//       output.gl_Position = gl_Position[control_point];
//       return output;
//   }
