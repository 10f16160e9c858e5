/* The release of glslang whose interfaces these headers follow. */
#pragma once

#define GLSLANG_VERSION_MAJOR 16
#define GLSLANG_VERSION_MINOR 6
#define GLSLANG_VERSION_PATCH 0
#define GLSLANG_VERSION_FLAVOR "shaderc-rs"

/* Positive if this release is later than the given one, and negative if it is earlier. */
#define SHADERC_RS_GLSLANG_ORDER(x, y, z)                         \
    (GLSLANG_VERSION_MAJOR != (x)   ? GLSLANG_VERSION_MAJOR - (x) \
     : GLSLANG_VERSION_MINOR != (y) ? GLSLANG_VERSION_MINOR - (y) \
                                    : GLSLANG_VERSION_PATCH - (z))

#define GLSLANG_VERSION_GREATER_THAN(x, y, z) (SHADERC_RS_GLSLANG_ORDER(x, y, z) > 0)
#define GLSLANG_VERSION_GREATER_OR_EQUAL_TO(x, y, z) (SHADERC_RS_GLSLANG_ORDER(x, y, z) >= 0)
#define GLSLANG_VERSION_LESS_THAN(x, y, z) (SHADERC_RS_GLSLANG_ORDER(x, y, z) < 0)
#define GLSLANG_VERSION_LESS_OR_EQUAL_TO(x, y, z) (SHADERC_RS_GLSLANG_ORDER(x, y, z) <= 0)
