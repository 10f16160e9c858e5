#define FIRST 1
#include "deeper/second.glsl"
