# glslang's targets. All are the one library of shaderc-rs.

get_filename_component(_glslang_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

foreach(_glslang_name glslang SPIRV glslang-default-resource-limits)
  set(_glslang_target glslang::${_glslang_name})
  if(TARGET ${_glslang_target})
    continue()
  endif()
  add_library(${_glslang_target} SHARED IMPORTED)
  set_target_properties(${_glslang_target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_glslang_prefix}/include")
  if(WIN32)
    set_target_properties(${_glslang_target} PROPERTIES
      IMPORTED_LOCATION "${_glslang_prefix}/bin/shaderc_shared.dll"
      IMPORTED_IMPLIB "${_glslang_prefix}/lib/shaderc_shared.lib")
  elseif(APPLE)
    set_target_properties(${_glslang_target} PROPERTIES IMPORTED_LOCATION "${_glslang_prefix}/lib/libshaderc_shared.1.dylib")
  else()
    set_target_properties(${_glslang_target} PROPERTIES
      IMPORTED_LOCATION "${_glslang_prefix}/lib/libglslang.so"
      IMPORTED_NO_SONAME TRUE)
  endif()
endforeach()

unset(_glslang_name)
unset(_glslang_target)
unset(_glslang_prefix)
