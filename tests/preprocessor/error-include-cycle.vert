#version 450
#include "ping.glsl"
// expect:
//   pong.glsl:1: error: include cycle: ping.glsl -> pong.glsl -> ping.glsl
//     --> pong.glsl:1:10
//     |
//   1 | #include "ping.glsl"
//     |          ^^^^^^^^^^^
//     |
//     = help: add `#pragma once` or an include guard
//     = note: included from ping.glsl:1
//     = note: included from pong.glsl:1
//     = note: included from ping.glsl:1
//     = note: included from pong.glsl:1
//     = note: included from ping.glsl:1
//     = note: included from pong.glsl:1
//     = note: included from ping.glsl:1
//     = note: included from pong.glsl:1
