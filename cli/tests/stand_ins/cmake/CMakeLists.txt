cmake_minimum_required(VERSION 3.24)
project(shaders NONE)

# The shaders need no loader or headers, so Vulkan as a whole may be missing.
find_package(Vulkan COMPONENTS glslangValidator)

add_custom_command(
  OUTPUT includes.spv
  COMMAND "${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE}" -V --quiet "-I${CMAKE_SOURCE_DIR}/inc"
          --depfile includes.d -o includes.spv "${CMAKE_SOURCE_DIR}/includes.vert"
  DEPENDS includes.vert
  DEPFILE includes.d
  VERBATIM)
add_custom_target(shaders ALL DEPENDS includes.spv)
