// The enumerations of ShaderLang.h. Their values are those of the C interface.
#pragma once

enum EShLanguage {
    EShLangVertex, EShLangTessControl, EShLangTessEvaluation, EShLangGeometry, EShLangFragment, EShLangCompute,
    EShLangRayGen, EShLangRayGenNV = EShLangRayGen, EShLangIntersect, EShLangIntersectNV = EShLangIntersect,
    EShLangAnyHit, EShLangAnyHitNV = EShLangAnyHit, EShLangClosestHit, EShLangClosestHitNV = EShLangClosestHit,
    EShLangMiss, EShLangMissNV = EShLangMiss, EShLangCallable, EShLangCallableNV = EShLangCallable, EShLangTask,
    EShLangTaskNV = EShLangTask, EShLangMesh, EShLangMeshNV = EShLangMesh, EShLangCount
};

enum EShLanguageMask : unsigned {
    EShLangVertexMask = 1 << 0, EShLangTessControlMask = 1 << 1, EShLangTessEvaluationMask = 1 << 2,
    EShLangGeometryMask = 1 << 3, EShLangFragmentMask = 1 << 4, EShLangComputeMask = 1 << 5,
    EShLangRayGenMask = 1 << 6, EShLangRayGenNVMask = EShLangRayGenMask, EShLangIntersectMask = 1 << 7,
    EShLangIntersectNVMask = EShLangIntersectMask, EShLangAnyHitMask = 1 << 8,
    EShLangAnyHitNVMask = EShLangAnyHitMask, EShLangClosestHitMask = 1 << 9,
    EShLangClosestHitNVMask = EShLangClosestHitMask, EShLangMissMask = 1 << 10, EShLangMissNVMask = EShLangMissMask,
    EShLangCallableMask = 1 << 11, EShLangCallableNVMask = EShLangCallableMask, EShLangTaskMask = 1 << 12,
    EShLangTaskNVMask = EShLangTaskMask, EShLangMeshMask = 1 << 13, EShLangMeshNVMask = EShLangMeshMask,
    EShLanguageMaskCount
};

enum EShMessages : unsigned {
    EShMsgDefault, EShMsgRelaxedErrors = 1 << 0, EShMsgSuppressWarnings = 1 << 1, EShMsgAST = 1 << 2,
    EShMsgSpvRules = 1 << 3, EShMsgVulkanRules = 1 << 4, EShMsgOnlyPreprocessor = 1 << 5, EShMsgReadHlsl = 1 << 6,
    EShMsgCascadingErrors = 1 << 7, EShMsgKeepUncalled = 1 << 8, EShMsgHlslOffsets = 1 << 9,
    EShMsgDebugInfo = 1 << 10, EShMsgHlslEnable16BitTypes = 1 << 11, EShMsgHlslLegalization = 1 << 12,
    EShMsgHlslDX9Compatible = 1 << 13, EShMsgBuiltinSymbolTable = 1 << 14, EShMsgEnhanced = 1 << 15,
    EShMsgAbsolutePath = 1 << 16, EShMsgDisplayErrorColumn = 1 << 17, EShMsgLinkTimeOptimization = 1 << 18,
    EShMsgValidateCrossStageIO = 1 << 19, EShMsgRelaxSetBindingLimits = 1 << 20, EShMsgCount
};

enum EShTextureSamplerTransformMode {
    EShTexSampTransKeep, EShTexSampTransUpgradeTextureRemoveSampler, EShTexSampTransCount
};

namespace glslang {

enum EShSource {
    EShSourceNone, EShSourceGlsl, EShSourceHlsl, EShSourceCount
};

enum EShClient {
    EShClientNone, EShClientVulkan, EShClientOpenGL, EShClientCount
};

enum EShTargetLanguage {
    EShTargetNone, EShTargetSpv, EshTargetSpv = EShTargetSpv, EShTargetCount
};

enum EShTargetClientVersion {
    EShTargetVulkan_1_0 = 0x400000, EShTargetVulkan_1_1 = 0x401000, EShTargetVulkan_1_2 = 0x402000,
    EShTargetVulkan_1_3 = 0x403000, EShTargetVulkan_1_4 = 0x404000, EShTargetOpenGL_450 = 450,
    EShTargetClientVersionCount = 6
};

enum EShTargetLanguageVersion {
    EShTargetSpv_1_0 = 0x10000, EShTargetSpv_1_1 = 0x10100, EShTargetSpv_1_2 = 0x10200, EShTargetSpv_1_3 = 0x10300,
    EShTargetSpv_1_4 = 0x10400, EShTargetSpv_1_5 = 0x10500, EShTargetSpv_1_6 = 0x10600,
    EShTargetLanguageVersionCount = 7
};

enum TResourceType {
    EResSampler, EResTexture, EResImage, EResUbo, EResSsbo, EResUav, EResCombinedSampler, EResAs, EResTensor,
    EResCount
};

using EshTargetClientVersion = EShTargetClientVersion;

} // namespace glslang
