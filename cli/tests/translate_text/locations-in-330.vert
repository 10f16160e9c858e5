// run: --emit=glsl330 -o -
// A geometry shader finds its inputs by location, and a fragment shader may have only the name.
#version 450
layout(location = 2) flat out int kind;
void main() { kind = 1; }
// expect:
//   #version 330 core
//   // Translated by shaderc-rs.
//
//   #ifdef GL_ARB_separate_shader_objects
//   #extension GL_ARB_separate_shader_objects : enable
//   #define LOCATION(n) layout(location = n)
//   #else
//   #define LOCATION(n)
//   #endif
//
//   LOCATION(2) flat out int location_2; // kind
//
//   void main() {
//       location_2 = 1;
//   }
