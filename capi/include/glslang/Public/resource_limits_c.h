/* glslang's default limits, and its text form of limits: names and numbers between white space. */
#pragma once

#include "../Include/glslang_c_interface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One set of limits for the whole process to fill in. It starts as zeros. */
glslang_resource_t* glslang_resource(void);
const glslang_resource_t* glslang_default_resource(void);
/* The caller frees it. */
const char* glslang_default_resource_string(void);
/* Changes the limits that the text names, and prints what it does not understand. */
void glslang_decode_resource_limits(glslang_resource_t* resources, char* text);

#ifdef __cplusplus
}
#endif
