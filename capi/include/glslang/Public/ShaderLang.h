// glslang's classes, written over the C interface, which documents what each call does. It needs C++11.
// The syntax tree, reflection and custom resolvers are absent, so a program that uses them does not compile.
#pragma once

#include <cstring>
#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "../Include/ResourceLimits.h"
#include "../Include/glslang_c_interface.h"
#include "../MachineIndependent/Versions.h"
#include "ShaderTypes.h"

static_assert(sizeof(TBuiltInResource) == sizeof(glslang_resource_t), "one is passed as the other");

namespace glslang {
// The symbols differ from glslang's own, which a driver or a layer may bring into the same process.
inline namespace shaderc_rs {

using Version = glslang_version_t;

inline Version GetVersion() {
    Version version;
    glslang_get_version(&version);
    return version;
}

inline const char* GetGlslVersionString() { return "4.60 shaderc-rs"; }
inline const char* GetEsslVersionString() { return "OpenGL ES GLSL 3.20 shaderc-rs"; }
inline bool InitializeProcess() { return glslang_initialize_process() != 0; }
inline void FinalizeProcess() { glslang_finalize_process(); }

// What GlslangToSpv takes: a shader by itself, or a stage of a program.
class TIntermediate {
public:
    EShLanguage getStage() const { return stage; }

private:
    friend class TShader;
    friend class TProgram;
    friend struct Generator;

    EShLanguage stage = EShLangVertex;
    glslang_shader_t* shader = nullptr;
    glslang_program_t* program = nullptr;
    // A program's handle holds one module at a time.
    std::mutex* generating = nullptr;
};

class TShader {
public:
    class Includer {
    public:
        // An empty name means that the file was not found, and the data then says why.
        struct IncludeResult {
            IncludeResult(const std::string& name, const char* data, size_t length, void* user)
                : headerName(name), headerData(data), headerLength(length), userData(user) {}

            const std::string headerName;
            const char* const headerData;
            const size_t headerLength;
            void* userData;
        };

        virtual ~Includer() {}
        // Each takes the file's name, the including file's name, and the depth.
        virtual IncludeResult* includeSystem(const char*, const char*, size_t) { return nullptr; }
        virtual IncludeResult* includeLocal(const char*, const char*, size_t) { return nullptr; }
        virtual void releaseInclude(IncludeResult*) = 0;
    };

    class ForbidIncluder : public Includer {
    public:
        void releaseInclude(IncludeResult*) override {}
    };

    explicit TShader(EShLanguage stage) {
        input.stage = static_cast<glslang_stage_t>(stage);
        input.code = "";
        intermediate.stage = stage;
        intermediate.shader = glslang_shader_create(&input);
    }
    TShader(const TShader&) = delete;
    TShader& operator=(const TShader&) = delete;
    virtual ~TShader() { glslang_shader_delete(handle()); }

    // The strings and the preamble are read by parse and preprocess. A negative length means a terminated string.
    void setStrings(const char* const* texts, int count) { setStringsWithLengths(texts, nullptr, count); }
    void setStringsWithLengths(const char* const* texts, const int* lengths, int count) {
        setStringsWithLengthsAndNames(texts, lengths, nullptr, count);
    }
    void setStringsWithLengthsAndNames(const char* const* texts, const int* lengths, const char* const* names, int count) {
        strings = Strings{texts, lengths, names, count};
    }
    void getStrings(const char* const*& texts, int& count) {
        texts = strings.texts;
        count = strings.count;
    }
    void setPreamble(const char* text) { preamble = text; }
    void setSourceFile(const char* name) { sourceFile = name; }

    void setEnvInput(EShSource language, EShLanguage, EShClient client, int) {
        input.language = static_cast<glslang_source_t>(language);
        if (input.client == GLSLANG_CLIENT_NONE) input.client = static_cast<glslang_client_t>(client);
    }
    void setEnvClient(EShClient client, EShTargetClientVersion version) {
        if (client != EShClientNone) input.client = static_cast<glslang_client_t>(client);
        input.client_version = static_cast<glslang_target_client_version_t>(version);
    }
    void setEnvTarget(EShTargetLanguage language, EShTargetLanguageVersion version) {
        input.target_language = static_cast<glslang_target_language_t>(language);
        input.target_language_version = static_cast<glslang_target_language_version_t>(version);
    }
    void setEnvInputVulkanRulesRelaxed() {
        isRelaxed = true;
        setSwitch("vulkan-rules-relaxed", true);
    }
    bool getEnvInputVulkanRulesRelaxed() const { return isRelaxed; }
    void setOverrideVersion(int version) { glslang_shader_set_glsl_version(handle(), version); }
    void setEntryPoint(const char* name) { glslang_shader_set_entry_point(handle(), name); }
    void setSourceEntryPoint(const char* name) { glslang_shader_set_source_entry_point(handle(), name); }
    void setInvertY(bool on) { glslang_shader_set_invert_y(handle(), on); }
    void setNanMinMaxClamp(bool on) { setSwitch("nan-clamp", on); }
    void setTextureSamplerTransformMode(EShTextureSamplerTransformMode mode) {
        setSwitch("auto-combined-image-sampler", mode == EShTexSampTransUpgradeTextureRemoveSampler);
    }

    void setAutoMapBindings(bool on) { setSwitch("auto-bind-uniforms", on); }
    void setAutoMapLocations(bool on) { setSwitch("auto-map-locations", on); }
    void setShiftBinding(TResourceType type, unsigned base) {
        glslang_shader_shift_binding(handle(), static_cast<glslang_resource_type_t>(type), base);
    }
    void setShiftBindingForSet(TResourceType type, unsigned base, unsigned set) {
        glslang_shader_shift_binding_for_set(handle(), static_cast<glslang_resource_type_t>(type), base, set);
    }
    void setShiftSamplerBinding(unsigned base) { setShiftBinding(EResSampler, base); }
    void setShiftTextureBinding(unsigned base) { setShiftBinding(EResTexture, base); }
    void setShiftImageBinding(unsigned base) { setShiftBinding(EResImage, base); }
    void setShiftUboBinding(unsigned base) { setShiftBinding(EResUbo, base); }
    void setShiftCbufferBinding(unsigned base) { setShiftBinding(EResUbo, base); }
    void setShiftSsboBinding(unsigned base) { setShiftBinding(EResSsbo, base); }
    void setShiftUavBinding(unsigned base) { setShiftBinding(EResUav, base); }

    // These change nothing: SpvOptions alone decide on debug information, and messages have one form.
    void setDebugInfo(bool) {}
    void addSourceText(const char*, size_t) {}
    void addProcesses(const std::vector<std::string>&) {}
    void setEnhancedMsgs() {}

    bool parse(const TBuiltInResource* limits, int version, EProfile profile, bool forcesVersion,
               bool isForwardCompatible, EShMessages messages, Includer& includer) {
        return run(glslang_shader_parse, limits, version, profile, forcesVersion, isForwardCompatible, messages, includer);
    }
    bool parse(const TBuiltInResource* limits, int version, EProfile profile, bool forcesVersion,
               bool isForwardCompatible, EShMessages messages) {
        ForbidIncluder none;
        return parse(limits, version, profile, forcesVersion, isForwardCompatible, messages, none);
    }
    bool parse(const TBuiltInResource* limits, int version, bool isForwardCompatible, EShMessages messages, Includer& includer) {
        return parse(limits, version, ENoProfile, false, isForwardCompatible, messages, includer);
    }
    bool parse(const TBuiltInResource* limits, int version, bool isForwardCompatible, EShMessages messages) {
        return parse(limits, version, ENoProfile, false, isForwardCompatible, messages);
    }
    bool preprocess(const TBuiltInResource* limits, int version, EProfile profile, bool forcesVersion,
                    bool isForwardCompatible, EShMessages messages, std::string* output, Includer& includer) {
        bool succeeded =
            run(glslang_shader_preprocess, limits, version, profile, forcesVersion, isForwardCompatible, messages, includer);
        *output = glslang_shader_get_preprocessed_code(handle());
        return succeeded;
    }

    const char* getInfoLog() { return glslang_shader_get_info_log(handle()); }
    const char* getInfoDebugLog() { return glslang_shader_get_info_debug_log(handle()); }
    EShLanguage getStage() const { return intermediate.stage; }
    TIntermediate* getIntermediate() const { return &intermediate; }

private:
    friend class TProgram;

    struct Strings {
        const char* const* texts;
        const int* lengths;
        const char* const* names;
        int count;
    };

    // An Includer as C callbacks. One result is out at a time, and an exception waits until the C call has returned.
    struct Callbacks {
        Includer* includer;
        Includer::IncludeResult* found;
        glsl_include_result_t result;
        std::exception_ptr thrown;

        template <class Call> void guard(Call call) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
            try {
                call();
            } catch (...) {
                if (!thrown) thrown = std::current_exception();
            }
#else
            call();
#endif
        }

        template <Includer::IncludeResult* (Includer::*find)(const char*, const char*, size_t)>
        static glsl_include_result_t* include(void* context, const char* name, const char* from, size_t depth) {
            Callbacks& self = *static_cast<Callbacks*>(context);
            self.found = nullptr;
            if (!self.thrown) self.guard([&] { self.found = (self.includer->*find)(name, from, depth); });
            if (!self.found) return nullptr;
            self.result = {self.found->headerName.c_str(), self.found->headerData, self.found->headerLength};
            return &self.result;
        }

        static int release(void* context, glsl_include_result_t*) {
            Callbacks& self = *static_cast<Callbacks*>(context);
            self.guard([&] { self.includer->releaseInclude(self.found); });
            return 0;
        }
    };

    glslang_shader_t* handle() const { return intermediate.shader; }
    void setSwitch(const char* name, bool on) { shaderc_rs_glslang_shader_set(handle(), name, on ? "true" : "false"); }

    void passSource() {
        std::string text;
        for (int i = 0; i < strings.count; i++) {
            bool hasLength = strings.lengths && strings.lengths[i] >= 0;
            text.append(strings.texts[i], hasLength ? static_cast<size_t>(strings.lengths[i]) : std::strlen(strings.texts[i]));
        }
        const char* name = strings.names && strings.count > 0 ? strings.names[0] : sourceFile.c_str();
        shaderc_rs_glslang_shader_set_source(handle(), text.data(), text.size(), name);
        glslang_shader_set_preamble(handle(), preamble);
    }

    bool run(int (*step)(glslang_shader_t*, const glslang_input_t*), const TBuiltInResource* limits, int version,
             EProfile profile, bool forcesVersion, bool isForwardCompatible, EShMessages messages, Includer& includer) {
        passSource();
        Callbacks callbacks{&includer, nullptr, {}, nullptr};
        glslang_input_t call = input;
        call.default_version = version;
        call.default_profile = static_cast<glslang_profile_t>(profile);
        call.force_default_version_and_profile = forcesVersion;
        call.forward_compatible = isForwardCompatible;
        call.messages = static_cast<glslang_messages_t>(messages);
        call.resource = reinterpret_cast<const glslang_resource_t*>(limits);
        call.callbacks = {Callbacks::include<&Includer::includeSystem>, Callbacks::include<&Includer::includeLocal>,
                          Callbacks::release};
        call.callbacks_ctx = &callbacks;
        bool succeeded = step(handle(), &call) != 0;
        if (callbacks.thrown) std::rethrow_exception(callbacks.thrown);
        return succeeded;
    }

    glslang_input_t input{};
    Strings strings{};
    const char* preamble = nullptr;
    std::string sourceFile;
    bool isRelaxed = false;
    mutable TIntermediate intermediate;
};

class TProgram {
public:
    TProgram() : handle(glslang_program_create()) {}
    TProgram(const TProgram&) = delete;
    TProgram& operator=(const TProgram&) = delete;
    virtual ~TProgram() { glslang_program_delete(handle); }

    // The shader must live for as long as the program is used.
    void addShader(TShader* shader) { shaders[shader->getStage()].push_back(shader); }
    std::list<TShader*>& getShaders(EShLanguage stage) { return shaders[stage]; }

    // A program links once.
    bool link(EShMessages messages) {
        if (wasLinked) return false;
        wasLinked = true;
        for (int stage = 0; stage < EShLangCount; stage++) {
            for (TShader* shader : shaders[stage]) {
                glslang_program_add_shader(handle, shader->handle());
                stages[stage].stage = shader->getStage();
                stages[stage].program = handle;
                stages[stage].generating = &generating;
            }
        }
        return glslang_program_link(handle, static_cast<int>(messages)) != 0;
    }
    bool mapIO() { return glslang_program_map_io(handle) != 0; }

    const char* getInfoLog() { return glslang_program_get_info_log(handle); }
    const char* getInfoDebugLog() { return glslang_program_get_info_debug_log(handle); }
    // Null before the link, and for a stage that has no shader.
    TIntermediate* getIntermediate(EShLanguage stage) const { return stages[stage].program ? &stages[stage] : nullptr; }

private:
    glslang_program_t* handle;
    bool wasLinked = false;
    std::list<TShader*> shaders[EShLangCount];
    mutable TIntermediate stages[EShLangCount];
    std::mutex generating;
};

} // namespace shaderc_rs
} // namespace glslang
