// run: -O --emit=glsl310es -o -
// Values that a loop carries are assigned as if at once.
#version 450
layout(binding = 0) buffer Data { uint v[]; };
void main() {
    uint a = v[0], b = v[1];
    for (uint i = 0u; i < v[2]; i++) { uint old = a; a = b; b = old; }
    v[3] = a - b;
}
// expect:
//   #version 310 es
//   // Translated by shaderc-rs.
//   precision highp float;
//   precision highp int;
//
//   layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;
//   layout(std430, binding = 0) buffer Data {
//       uint v[];
//   };
//
//   void main() {
//       uint _26 = v[0];
//       uint _27 = v[1];
//       for (uint _28 = 0u; _28 < v[2]; _28++) {
//           uint _29 = _26;
//           _26 = _27;
//           _27 = _29;
//       }
//       v[3] = _26 - _27;
//   }
