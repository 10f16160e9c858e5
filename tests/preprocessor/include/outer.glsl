#define SCALED(x) (x * scale)
#include "inner.glsl"
