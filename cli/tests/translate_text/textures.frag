// run: --emit=hlsl -o -
// A sampler compares if a function that it is passed to does. Locations keep their registers.
#version 450
layout(binding = 0) uniform sampler2DShadow shadow;
layout(binding = 1) uniform sampler2DArray sheets;
layout(binding = 2, r32ui) coherent uniform uimage2D counts;
layout(location = 1) noperspective in vec4 place;
layout(location = 2, component = 1) flat in int layer;
layout(location = 0) out vec4 color;
float lit(sampler2DShadow map) { return textureProj(map, place); }
void main() {
    color = texelFetch(sheets, textureSize(sheets, layer) - 1, 0) * mod(lit(shadow), 0.5);
    imageAtomicAdd(counts, ivec2(gl_FragCoord.xy), 1u);
}
// expect:
//   // Translated by shaderc-rs.
//   Texture2D<float4> shadow : register(t0);
//   SamplerComparisonState shadow_sampler : register(s0);
//   Texture2DArray<float4> sheets : register(t1);
//   SamplerState sheets_sampler : register(s1);
//   globallycoherent RWTexture2D<uint> counts : register(u2);
//
//   static float4 place;
//   static int layer;
//   static float4 gl_FragCoord;
//   static float4 color;
//
//   struct StageInput {
//       float4 gl_Position : SV_Position;
//       float4 unused : TEXCOORD0;
//       noperspective float4 place : TEXCOORD1;
//       nointerpolation int4 layer : TEXCOORD2;
//   };
//
//   struct StageOutput {
//       float4 color : SV_Target0;
//   };
//
//   uint3 texture_size(Texture2DArray<float4> image, uint level) {
//       uint x, y, z, count;
//       image.GetDimensions(level, x, y, z, count);
//       return uint3(x, y, z);
//   }
//
//   float mod(float x, float y) { return x - y * floor(x / y); }
//
//   float lit_1(Texture2D<float4> map, SamplerComparisonState map_sampler) {
//       float3 _4 = place.xyw;
//       return map.SampleCmp(map_sampler, _4.xy / _4.z, place.z / _4.z);
//   }
//
//   void shader_main() {
//       color = sheets.Load(int4(int3(texture_size(sheets, uint(layer))) - 1, 0)) * mod(lit_1(shadow, shadow_sampler), 0.5);
//       uint _16;
//       InterlockedAdd(counts[int2(gl_FragCoord.xy)], 1u, _16);
//   }
//
//   StageOutput main(StageInput input) {
//       gl_FragCoord = float4(input.gl_Position.xyz, 1.0 / input.gl_Position.w);
//       place = input.place;
//       layer = input.layer.y;
//       shader_main();
//       StageOutput output = (StageOutput)0;
//       output.color = color;
//       return output;
//   }
