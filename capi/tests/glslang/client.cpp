// A client of glslang's classes.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/build_info.h>

#include <stdexcept>
#include <thread>

#include "check.h"

#if !GLSLANG_VERSION_GREATER_THAN(15, 9, 9) || GLSLANG_VERSION_GREATER_OR_EQUAL_TO(GLSLANG_VERSION_MAJOR, 99, 0)
#error the version macros are wrong
#endif

#define MODULE(words) words.data(), words.size()

using Words = std::vector<unsigned>;

const EShMessages RULES = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);

struct Shader : glslang::TShader {
    const char* text;

    Shader(EShLanguage stage, const char* source) : TShader(stage), text(source) {
        setStrings(&text, 1);
        setAutoMapBindings(true);
        setAutoMapLocations(true);
    }

    bool parses() { return parse(GetDefaultResources(), 450, false, RULES); }
};

struct Includer : glslang::TShader::Includer {
    int lent = 0;

    IncludeResult* includeLocal(const char* name, const char* from, size_t) override {
        if (std::string(name) == "throws") throw std::runtime_error(from);
        lent++;
        return new IncludeResult(name, "#define SIZE 7", 14, nullptr);
    }
    void releaseInclude(IncludeResult* result) override {
        lent--;
        delete result;
    }
};

static Words generate(const glslang::TIntermediate* code, glslang::SpvOptions options = {}) {
    Words words;
    spv::SpvBuildLogger logger;
    glslang::GlslangToSpv(*code, words, &logger, &options);
    CHECK(logger.getAllMessages().empty() && !words.empty());
    return words;
}

static void compiles_strings_with_no_program() {
    const char* texts[] = {"#version 450\n#include \"size\"\nignored", "layout(local_size_x = SIZE) in; void main() {}"};
    const int lengths[] = {29, -1};
    const char* names[] = {"sum.comp", "body"};
    glslang::TShader shader(EShLangCompute);
    shader.setStringsWithLengthsAndNames(texts, lengths, names, 2);
    shader.setPreamble("#extension GL_GOOGLE_include_directive : enable\n");
    shader.setEntryPoint("unheeded");
    shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    CHECK(!shader.parse(GetDefaultResources(), 100, false, EShMsgDefault));
    CHECK(std::strstr(shader.getInfoLog(), "ERROR: sum.comp:2: "));

    Includer includer;
    std::string text;
    CHECK(shader.preprocess(GetDefaultResources(), 100, ENoProfile, false, false, EShMsgDefault, &text, includer));
    CHECK(text.find("= 7") != std::string::npos);
    CHECK(shader.parse(GetDefaultResources(), 100, false, EShMsgDefault, includer) && includer.lent == 0);
    Words words = generate(shader.getIntermediate());
    CHECK(words[1] == glslang::EShTargetSpv_1_3 && !has_text(MODULE(words), "unheeded"));

    texts[0] = "#version 450\n#include \"throws\"\n";
    shader.setStringsWithLengthsAndNames(texts, nullptr, names, 1);
    try {
        shader.parse(GetDefaultResources(), 100, false, EShMsgDefault, includer);
        CHECK(!"the exception arrives");
    } catch (const std::runtime_error& error) {
        CHECK(std::string(error.what()) == "sum.comp");
    }
}

static void links_stages_by_name() {
    Shader vertex(EShLangVertex, "uniform A { vec4 v; } a; uniform B { vec4 v; } b; out vec4 unread; out vec2 uv; out float fog;"
                                 "void main() { gl_Position = unread = a.v; uv = b.v.xy; fog = b.v.z; }");
    Shader fragment(EShLangFragment, "uniform B { vec4 v; } b; in float fog; in vec2 uv; out vec4 color;"
                                     "void main() { color = uv.xyxy * fog + b.v; }");
    Shader compute(EShLangCompute, "void main() {}");
    glslang::TProgram program;
    for (Shader* shader : {&fragment, &compute, &vertex}) {
        CHECK(shader->parses());
        program.addShader(shader);
    }
    CHECK(program.link(RULES) && program.mapIO());
    CHECK(!program.getIntermediate(EShLangGeometry));
    Words alone = generate(program.getIntermediate(EShLangCompute));
    CHECK(!has_text(MODULE(alone), "fog"));

    glslang::SpvOptions options;
    options.disableOptimizer = false;
    options.optimizeSize = true;
    Words first, second;
    std::thread other([&] { first = generate(program.getIntermediate(EShLangVertex), options); });
    second = generate(program.getIntermediate(EShLangFragment), options);
    other.join();
    for (const char* name : {"uv", "fog"}) {
        CHECK(decoration(MODULE(first), name, LOCATION) >= 0);
        CHECK(decoration(MODULE(first), name, LOCATION) == decoration(MODULE(second), name, LOCATION));
    }
    CHECK(decoration(MODULE(first), "b", BINDING) >= 0);
    CHECK(decoration(MODULE(first), "b", BINDING) == decoration(MODULE(second), "b", BINDING));
    CHECK(decoration(MODULE(first), "unread", LOCATION) >= 0);

    Shader other_type(EShLangFragment, "in vec3 uv; out vec4 color; void main() { color = uv.xyzz; }");
    glslang::TProgram mismatched;
    CHECK(other_type.parses());
    mismatched.addShader(&vertex);
    mismatched.addShader(&other_type);
    CHECK(!mismatched.link(RULES) && std::strstr(mismatched.getInfoLog(), "uv"));
}

static void links_units_of_one_stage() {
    Shader entry(EShLangVertex, "vec4 origin(); void main() { gl_Position = origin() * VALUE; }");
    Shader library(EShLangVertex, "vec4 origin() { return VALUE; }");
    entry.setPreamble("#define VALUE 2.0\n");
    library.setPreamble("#define VALUE vec4(1)\n");
    CHECK(entry.parses() && library.parses());

    glslang::TProgram alone, whole;
    alone.addShader(&entry);
    CHECK(!alone.link(RULES) && std::strstr(alone.getInfoLog(), "ERROR: Linking vertex stage: "));
    Words words;
    spv::SpvBuildLogger logger;
    glslang::GlslangToSpv(*entry.getIntermediate(), words, &logger);
    CHECK(words.empty() && logger.getAllMessages().find("origin") != std::string::npos);

    whole.addShader(&entry);
    whole.addShader(&library);
    CHECK(whole.link(RULES));
    words = generate(whole.getIntermediate(EShLangVertex));
    CHECK(has_opcode(MODULE(words), OP_FUNCTION_CALL));
}

int main() {
    CHECK(glslang::InitializeProcess());
    glslang::Version version = glslang::GetVersion();
    CHECK(version.major == GLSLANG_VERSION_MAJOR && version.minor == GLSLANG_VERSION_MINOR);
    CHECK(GetDefaultResources()->maxComputeWorkGroupSizeZ == 64 && GetDefaultResources()->maxMeshViewCountEXT == 4);
    CHECK(GetDefaultTBuiltInResourceString().find("MaxLights 32\n") == 0);
    compiles_strings_with_no_program();
    links_stages_by_name();
    links_units_of_one_stage();
    glslang::FinalizeProcess();
}
