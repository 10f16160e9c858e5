// From a parsed shader or a linked stage to SPIR-V.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "../Public/ShaderLang.h"
#include "Logger.h"

namespace glslang {
inline namespace shaderc_rs {

struct SpvOptions {
    bool generateDebugInfo = false;
    bool stripDebugInfo = false;
    bool disableOptimizer = true;
    bool optimizeSize = false;
    bool optimizePerformance = false;
    bool disassemble = false;
    bool validate = false;
    bool emitNonSemanticShaderDebugInfo = false;
    bool emitNonSemanticShaderDebugSource = false;
    bool compileOnly = false;
    bool optimizerAllowExpandedIDBound = false;
    const char* compilerSignature = nullptr;
    const char* commandLineArguments = nullptr;
    const char* currentWorkingDirectory = nullptr;
};

// Not in glslang. Each function appends the words, and returns the errors.
struct Generator {
    static std::string run(const TIntermediate& code, const SpvOptions& options, std::vector<unsigned>& words) {
        if (code.program) {
            std::lock_guard<std::mutex> lock(*code.generating);
            return generate(code.program, code.stage, options, words);
        }
        std::unique_ptr<glslang_program_t, void (*)(glslang_program_t*)> alone(glslang_program_create(), glslang_program_delete);
        glslang_program_add_shader(alone.get(), code.shader);
        if (!glslang_program_link(alone.get(), 0)) return glslang_program_get_info_log(alone.get());
        return generate(alone.get(), code.stage, options, words);
    }

private:
    static std::string generate(glslang_program_t* program, EShLanguage stage, const SpvOptions& options,
                                std::vector<unsigned>& words) {
        glslang_spv_options_t passed = {
            options.generateDebugInfo, options.stripDebugInfo, options.disableOptimizer, options.optimizeSize,
            options.optimizePerformance, options.disassemble, options.validate, options.emitNonSemanticShaderDebugInfo,
            options.emitNonSemanticShaderDebugSource, options.compileOnly, options.optimizerAllowExpandedIDBound,
            options.compilerSignature, options.commandLineArguments, options.currentWorkingDirectory};
        glslang_program_SPIRV_generate_with_options(program, static_cast<glslang_stage_t>(stage), &passed);
        const unsigned* first = glslang_program_SPIRV_get_ptr(program);
        words.insert(words.end(), first, first + glslang_program_SPIRV_get_size(program));
        const char* errors = glslang_program_SPIRV_get_messages(program);
        return errors ? errors : "";
    }
};

// Appends the module to `words`. A failure appends nothing, and is told to the logger or else to standard error.
inline void GlslangToSpv(const TIntermediate& code, std::vector<unsigned>& words, spv::SpvBuildLogger* logger,
                         SpvOptions* options = nullptr) {
    std::string errors = Generator::run(code, options ? *options : SpvOptions(), words);
    if (errors.empty()) return;
    if (logger) {
        logger->error(errors);
    } else {
        std::fputs(errors.c_str(), stderr);
    }
}

inline void GlslangToSpv(const TIntermediate& code, std::vector<unsigned>& words, SpvOptions* options = nullptr) {
    GlslangToSpv(code, words, nullptr, options);
}

inline bool OutputSpvBin(const std::vector<unsigned>& words, const char* path) {
    std::FILE* file = std::fopen(path, "wb");
    if (!file) return false;
    bool isWritten = std::fwrite(words.data(), sizeof(unsigned), words.size(), file) == words.size();
    return std::fclose(file) == 0 && isWritten;
}

} // namespace shaderc_rs
} // namespace glslang
