#version 450
// show: includes references
int before; /*^*/
#include "light.glsl"
#include "light.glsl"
void main() { /*^*/brighten(GAIN); }
// expect:
//   includes:
//     4:10 `"light.glsl"` is light.glsl: light.glsl:1:1
//     5:10 `"light.glsl"` is light.glsl: not read again
//   references:
//     6:20 `brighten` -> [light.glsl:3:7]
//     6:29 `GAIN` -> [light.glsl:2:9]
//     light.glsl:3:38 `value` -> [light.glsl:3:22]
//     light.glsl:3:46 `GAIN` -> [light.glsl:2:9]
//   at 3:18: sees before
//   at 6:20: sees main brighten before; in `brighten(GAIN)`: float
