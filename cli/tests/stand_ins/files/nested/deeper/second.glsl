#define SECOND 2
#include "nested/top.glsl"
