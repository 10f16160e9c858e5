// run: --emit=hlsl -o -
// The stream is passed to the functions that emit.
#version 450
layout(triangles, invocations = 2) in;
layout(line_strip, max_vertices = 3) out;
layout(location = 0) in vec2 uv_in[];
layout(location = 0) out vec2 uv;
void copy(int i) { gl_Position = gl_in[i].gl_Position; uv = uv_in[i]; gl_Layer = gl_InvocationID; EmitVertex(); }
void main() { for (int i = 0; i < 3; i++) copy(i); EndPrimitive(); }
// expect:
//   // Translated by shaderc-rs.
//   static float2 uv_in[3];
//   static float4 gl_PositionIn[3];
//   static int gl_InvocationID;
//   static float2 uv;
//   static float4 gl_Position;
//   static int gl_Layer;
//
//   struct StageInput {
//       float4 gl_Position : SV_Position;
//       float4 uv_in : TEXCOORD0;
//   };
//
//   struct StageOutput {
//       float4 gl_Position : SV_Position;
//       float4 uv : TEXCOORD0;
//       uint gl_Layer : SV_RenderTargetArrayIndex;
//   };
//
//   StageOutput stage_output() {
//       StageOutput output = (StageOutput)0;
//       output.gl_Position = gl_Position;
//       output.uv.xy = uv;
//       output.gl_Layer = gl_Layer;
//       return output;
//   }
//
//   void copy(int i, inout LineStream<StageOutput> stream) {
//       gl_Position = gl_PositionIn[i];
//       uv = uv_in[i];
//       gl_Layer = gl_InvocationID;
//       stream.Append(stage_output());
//   }
//
//   void shader_main(inout LineStream<StageOutput> stream) {
//       for (int i = 0; i < 3; i++) copy(i, stream);
//       stream.RestartStrip();
//   }
//
//   [maxvertexcount(3)]
//   [instance(2)]
//   void main(triangle StageInput input[3], uint GSInstanceID : SV_GSInstanceID, inout LineStream<StageOutput> stream) {
//       gl_InvocationID = GSInstanceID;
//       for (int vertex = 0; vertex < 3; vertex++) {
//           gl_PositionIn[vertex] = input[vertex].gl_Position;
//           uv_in[vertex] = input[vertex].uv_in.xy;
//       }
//       shader_main(stream);
//   }
