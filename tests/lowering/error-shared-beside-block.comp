// options: vulkan1.2
#version 460
#extension GL_EXT_shared_memory_block : require
shared Block { int inside; };
shared int outside;
void main() { inside = outside; }
// expect:
//   line 5: a shader with a `shared` block must have all its shared variables in blocks
