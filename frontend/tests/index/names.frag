#version 450
// show: definitions references
struct Light { vec3 color; };
layout(binding = 0) uniform Scene { Light sun; } scene;
layout(binding = 1) uniform Loose { float gain; };
layout(location = 0) out vec4 result;
invariant result;
const int COUNT = 2;
float weights[];
float weights[COUNT];
void main() {
    Light copy = Light(scene.sun.color);
    result = vec4(copy.color * gain, gl_FragCoord.x);
}
// expect:
//   definitions:
//     3:8 `Light` is the type Light, global
//     4:29 `Scene` is the block Scene, global
//     4:50 `scene` is the variable scene, global
//     5:29 `Loose` is the block Loose, global
//     5:43 `gain` is the member gain, global
//     6:31 `result` is the variable result, global
//     8:11 `COUNT` is the constant COUNT, global
//     9:7 `weights` is the variable weights, global
//     11:6 `main` is the function main, global
//     12:11 `copy` is the variable copy, in scope 0
//     3:21 `color` is the member color, in no scope
//     4:43 `sun` is the member sun, in no scope
//   references:
//     4:37 `Light` -> [3:8]
//     7:11 `result` -> [6:31]
//     10:7 `weights` -> [9:7]
//     10:15 `COUNT` -> [8:11]
//     12:5 `Light` -> [3:8]
//     12:18 `Light` -> [3:8]
//     12:24 `scene` -> [4:50]
//     12:30 `sun` -> [4:43]
//     12:34 `color` -> [3:21]
//     13:5 `result` -> [6:31]
//     13:19 `copy` -> [12:11]
//     13:24 `color` -> [3:21]
//     13:32 `gain` -> [5:43]
//     13:38 `gl_FragCoord` -> []
