/* A client of glslang's C interface. */
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include "check.h"

#define MODULE(program) glslang_program_SPIRV_get_ptr(program), glslang_program_SPIRV_get_size(program)

static glslang_input_t input_for(glslang_stage_t stage, const char* code) {
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_2,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_4,
        .code = code,
        .default_version = 100,
        .default_profile = GLSLANG_NO_PROFILE,
        .resource = glslang_default_resource(),
    };
    return input;
}

static int parses(glslang_shader_t* shader, const glslang_input_t* input) {
    return glslang_shader_preprocess(shader, input) && glslang_shader_parse(shader, input);
}

static int fails_with(const glslang_input_t* input, const char* text) {
    glslang_shader_t* shader = glslang_shader_create(input);
    int has_text = !parses(shader, input) && strstr(glslang_shader_get_info_log(shader), text);
    glslang_shader_delete(shader);
    return has_text;
}

static int lent, returned;

static glsl_include_result_t* include(void* context, const char* name, const char* from, size_t depth) {
    static glsl_include_result_t result = {"tint.glsl", "vec4 tint(vec4 c) { return c * GAIN; }", 38};
    CHECK(context == &lent && depth == 1 && !*from);
    if (strcmp(name, "tint.glsl") != 0) return NULL;
    lent++;
    return &result;
}

static int release(void* context, glsl_include_result_t* result) { return returned++; }

static void compiles_with_options_that_come_late(void) {
    glslang_input_t input = input_for(GLSLANG_STAGE_FRAGMENT,
        "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"tint.glsl\"\n"
        "layout(set = 1, binding = 2) uniform U { vec4 c; } u; layout(binding = 3) uniform V { vec4 c; } v;\n"
        "layout(location = 0) out vec4 color; void main() { color = tint(u.c + v.c); }");
    input.callbacks = (glsl_include_callbacks_t){include, NULL, release};
    input.callbacks_ctx = &lent;
    glslang_shader_t* shader = glslang_shader_create(&input);
    glslang_shader_set_preamble(shader, "#define GAIN 0.25\n");
    glslang_shader_set_entry_point(shader, "shade");
    glslang_shader_set_source_entry_point(shader, "main");
    glslang_shader_shift_binding(shader, GLSLANG_RESOURCE_TYPE_UBO, 10);
    glslang_shader_shift_binding_for_set(shader, GLSLANG_RESOURCE_TYPE_UBO, 20, 1);
    CHECK(parses(shader, &input));
    CHECK(strstr(glslang_shader_get_preprocessed_code(shader), "0.25"));
    glslang_shader_set_preamble(shader, "");

    glslang_program_t* program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    CHECK(glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT));
    glslang_program_SPIRV_generate(program, input.stage);
    CHECK(!glslang_program_SPIRV_get_messages(program));
    unsigned* copy = calloc(glslang_program_SPIRV_get_size(program), sizeof *copy);
    glslang_program_SPIRV_get(program, copy);
    CHECK(copy[0] == 0x07230203 && copy[1] == GLSLANG_TARGET_SPV_1_4);
    free(copy);
    CHECK(has_text(MODULE(program), "shade") && has_opcode(MODULE(program), OP_FUNCTION_CALL));
    CHECK(decoration(MODULE(program), "u", BINDING) == 2 && !has_opcode(MODULE(program), OP_LINE));

    CHECK(glslang_program_map_io(program));
    glslang_spv_options_t options = {.optimize_size = true, .validate = true};
    glslang_program_SPIRV_generate_with_options(program, input.stage, &options);
    CHECK(decoration(MODULE(program), "u", BINDING) == 22 && decoration(MODULE(program), "v", BINDING) == 13);
    CHECK(!has_opcode(MODULE(program), OP_FUNCTION_CALL));

    glslang_program_set_source_file(program, input.stage, "lit.frag");
    options = (glslang_spv_options_t){.generate_debug_info = true};
    glslang_program_SPIRV_generate_with_options(program, input.stage, &options);
    CHECK(has_opcode(MODULE(program), OP_LINE) && has_text(MODULE(program), "lit.frag"));
    options = (glslang_spv_options_t){.emit_nonsemantic_shader_debug_info = true, .optimize_size = true, .validate = true};
    glslang_program_SPIRV_generate_with_options(program, input.stage, &options);
    CHECK(has_text(MODULE(program), "NonSemantic.Shader.DebugInfo") && !has_text(MODULE(program), "void main()"));
    options = (glslang_spv_options_t){.strip_debug_info = true};
    glslang_program_SPIRV_generate_with_options(program, input.stage, &options);
    CHECK(has_opcode(MODULE(program), OP_FUNCTION_CALL) && !has_opcode(MODULE(program), OP_NAME));
    CHECK(lent == 1 && returned == 1);

    glslang_program_SPIRV_generate(program, GLSLANG_STAGE_VERTEX);
    CHECK(glslang_program_SPIRV_get_size(program) == 0 && glslang_program_SPIRV_get_messages(program));
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

static void reports_errors(void) {
    glslang_input_t input = input_for(GLSLANG_STAGE_VERTEX, "#version 450\n\nvoid main() { gl_Position = missing; }");
    CHECK(fails_with(&input, "ERROR: 0:3: "));
    input.language = GLSLANG_SOURCE_HLSL;
    CHECK(fails_with(&input, "HLSL"));
    input = input_for(GLSLANG_STAGE_COUNT, "#version 450\nvoid main() {}");
    CHECK(fails_with(&input, "not a stage"));
    input = input_for(GLSLANG_STAGE_VERTEX, "#version 450\n#include \"absent.glsl\"\nvoid main() {}");
    CHECK(fails_with(&input, "absent.glsl"));

    input.code = "#version 450\nvoid main() {}";
    glslang_shader_t* shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_BINDINGS_PER_RESOURCE_TYPE);
    CHECK(!parses(shader, &input) && strstr(glslang_shader_get_info_log(shader), "not supported"));
    glslang_program_t* program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    CHECK(!glslang_program_link(program, 0) && !glslang_program_map_io(program));
    glslang_program_delete(program);
    glslang_shader_delete(shader);

    CHECK(!glslang_shader_create(NULL) && !glslang_shader_parse(NULL, &input) && !glslang_program_link(NULL, 0));
    CHECK(!*glslang_shader_get_info_log(NULL));
}

static void follows_limits(void) {
    const glslang_resource_t* defaults = glslang_default_resource();
    CHECK(defaults->max_lights == 32 && defaults->min_program_texel_offset == -8 && defaults->limits.while_loops);
    CHECK(defaults->max_atomic_counter_buffer_size == 16384 && defaults->max_dual_source_draw_buffers_ext == 1);
    char* text = (char*)glslang_default_resource_string();
    glslang_decode_resource_limits(glslang_resource(), text);
    glslang_resource_t unset;
    glslang_decode_resource_limits(&unset, text);
    free(text);
    size_t unpadded_size = (const char*)(&defaults->limits + 1) - (const char*)defaults;
    CHECK(memcmp(glslang_resource(), defaults, unpadded_size) == 0 && memcmp(&unset, defaults, unpadded_size) == 0);

    char change[] = "MaxComputeWorkGroupSizeY 4";
    glslang_decode_resource_limits(glslang_resource(), change);
    CHECK(glslang_resource()->max_compute_work_group_size_y == 4 && glslang_resource()->max_lights == 32);
    glslang_input_t input = input_for(GLSLANG_STAGE_COMPUTE, "#version 450\nlayout(local_size_y = 8) in; void main() {}");
    CHECK(!fails_with(&input, ""));
    input.resource = glslang_resource();
    CHECK(fails_with(&input, "ERROR: 0:2: "));
}

static void checks_old_glsl(void) {
    glslang_input_t input = input_for(GLSLANG_STAGE_VERTEX, "void main() { gl_Position = ftransform(); }");
    input.default_version = 120;
    CHECK(fails_with(&input, "140"));
    input.client = GLSLANG_CLIENT_NONE;
    input.target_language = GLSLANG_TARGET_NONE;
    CHECK(!fails_with(&input, ""));
    input.default_version = 100;
    CHECK(fails_with(&input, "ftransform"));
}

int main(void) {
    CHECK(glslang_initialize_process());
    compiles_with_options_that_come_late();
    reports_errors();
    follows_limits();
    checks_old_glsl();
    glslang_finalize_process();
    return 0;
}
