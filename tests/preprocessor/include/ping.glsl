#include "pong.glsl"
