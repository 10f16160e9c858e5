// show: references
int a;
void main() { a; missing; }
// expect:
//   references:
//     3:15 `a` -> [2:5]
//   line 0: #version: Desktop shaders for Vulkan SPIR-V require version 140 or higher
