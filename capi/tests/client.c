/* A user of libshaderc. It must build against our header and against Google's. */

#undef NDEBUG
#include <assert.h>
#include <shaderc/shaderc.h>
#include <string.h>

static shaderc_include_result* resolve(void* open, const char* name, int type, const char* from, size_t depth) {
  static shaderc_include_result found = {"lib/one.h", 9, "#define ONE 1", 13, NULL};
  static shaderc_include_result missing = {"", 0, "not in the pack", 15, NULL};
  assert(strcmp(from, "a.comp") == 0 && depth == 1 && type == shaderc_include_type_standard);
  ++*(int*)open;
  return strcmp(name, "one.h") == 0 ? &found : &missing;
}

static void release(void* open, shaderc_include_result* result) {
  assert(result != NULL);
  --*(int*)open;
}

int main(void) {
  const char* good = "#version 450\n#include <one.h>\nlayout(local_size_x = SIZE + ONE) in;\nvoid main() {}";
  const char* bad = "#version 450\n#include <two.h>\n";
  int open = 0;
  shaderc_compiler_t compiler = shaderc_compiler_initialize();
  shaderc_compile_options_t first = shaderc_compile_options_initialize();
  shaderc_compile_options_add_macro_definition(first, "SIZE=", 4, "2047;", 4);
  shaderc_compile_options_set_limit(first, shaderc_limit_max_compute_work_group_size_x, 2048);
  shaderc_compile_options_set_target_env(first, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
  shaderc_compile_options_set_optimization_level(first, shaderc_optimization_level_performance);
  shaderc_compile_options_set_include_callbacks(first, resolve, release, &open);
  shaderc_compile_options_t options = shaderc_compile_options_clone(first);
  shaderc_compile_options_release(first);

  shaderc_compilation_result_t text = shaderc_compile_into_spv_assembly(
      compiler, good, strlen(good), shaderc_glsl_default_compute_shader, "a.comp", "main", options);
  assert(shaderc_result_get_compilation_status(text) == shaderc_compilation_status_success);
  assert(strlen(shaderc_result_get_bytes(text)) == shaderc_result_get_length(text));
  assert(strstr(shaderc_result_get_bytes(text), "LocalSize 2048 1 1"));

  shaderc_compilation_result_t binary =
      shaderc_assemble_into_spv(compiler, shaderc_result_get_bytes(text), shaderc_result_get_length(text), options);
  const uint32_t* words = (const uint32_t*)shaderc_result_get_bytes(binary);
  assert(words[0] == 0x07230203 && words[1] == shaderc_spirv_version_1_5);

  shaderc_compilation_result_t failed =
      shaderc_compile_into_spv(compiler, bad, strlen(bad), shaderc_compute_shader, "a.comp", "main", options);
  assert(shaderc_result_get_compilation_status(failed) == shaderc_compilation_status_compilation_error);
  assert(shaderc_result_get_num_errors(failed) > 0 && shaderc_result_get_length(failed) == 0);
  assert(strstr(shaderc_result_get_error_message(failed), "a.comp:2: error:"));
  assert(strstr(shaderc_result_get_error_message(failed), "not in the pack"));
  assert(open == 0);

  int version;
  shaderc_profile profile;
  assert(shaderc_parse_version_profile("310es", &version, &profile) && version == 310 && profile == shaderc_profile_es);

  shaderc_result_release(text);
  shaderc_result_release(binary);
  shaderc_result_release(failed);
  shaderc_result_release(NULL);
  shaderc_compile_options_release(options);
  shaderc_compiler_release(compiler);
  return 0;
}
