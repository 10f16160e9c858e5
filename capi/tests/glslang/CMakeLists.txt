cmake_minimum_required(VERSION 3.16)
project(client CXX)

find_package(glslang 14 REQUIRED CONFIG)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 11)
add_executable(client client.cpp)
target_compile_options(client PRIVATE -Wall -Wextra -Werror)
set_target_properties(client PROPERTIES NO_SYSTEM_FROM_IMPORTED TRUE)
target_link_libraries(client glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits Threads::Threads)
