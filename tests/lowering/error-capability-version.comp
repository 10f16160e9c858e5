#version 460
#extension GL_KHR_shader_subgroup_basic : require
shared uint size;
void main() { size = gl_SubgroupSize; }
// expect:
//   line 4: this uses `GroupNonUniform`, which needs SPIR-V 1.3: use `--target-env=vulkan1.1` or later
