// resource_limits_c.h, for C++.
#pragma once

#include <cstdlib>
#include <string>

#include "../Include/ResourceLimits.h"
#include "resource_limits_c.h"

inline TBuiltInResource* GetResources() { return reinterpret_cast<TBuiltInResource*>(glslang_resource()); }

inline const TBuiltInResource* GetDefaultResources() {
    return reinterpret_cast<const TBuiltInResource*>(glslang_default_resource());
}

inline std::string GetDefaultTBuiltInResourceString() {
    const char* allocated = glslang_default_resource_string();
    std::string text = allocated;
    std::free(const_cast<char*>(allocated));
    return text;
}

inline void DecodeResourceLimits(TBuiltInResource* resources, char* text) {
    glslang_decode_resource_limits(reinterpret_cast<glslang_resource_t*>(resources), text);
}
