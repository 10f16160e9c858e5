//! The built-in constants.

use hir::ScalarType::*;

use super::row::Meaning::{Constant, Limit, Limits};
use super::row::{Row, variables};
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;
use crate::tables::limits::Limit as L;

variables! {
    since(420, 0) => {
        gl_MaxAtomicCounterBindings = Limit(L::MaxAtomicCounterBindings);
        gl_MaxAtomicCounterBufferSize = Limit(L::MaxAtomicCounterBufferSize);
        gl_MaxCombinedAtomicCounterBuffers = Limit(L::MaxCombinedAtomicCounterBuffers);
        gl_MaxCombinedAtomicCounters = Limit(L::MaxCombinedAtomicCounters);
        gl_MaxComputeAtomicCounterBuffers = Limit(L::MaxComputeAtomicCounterBuffers);
        gl_MaxComputeAtomicCounters = Limit(L::MaxComputeAtomicCounters);
        gl_MaxComputeImageUniforms = Limit(L::MaxComputeImageUniforms);
        gl_MaxComputeTextureImageUnits = Limit(L::MaxComputeTextureImageUnits);
        gl_MaxComputeUniformComponents = Limit(L::MaxComputeUniformComponents);
        gl_MaxComputeWorkGroupCount = Limits(L::MaxComputeWorkGroupCountX);
        gl_MaxComputeWorkGroupSize = Limits(L::MaxComputeWorkGroupSizeX);
        gl_MaxFragmentAtomicCounterBuffers = Limit(L::MaxFragmentAtomicCounterBuffers);
        gl_MaxFragmentAtomicCounters = Limit(L::MaxFragmentAtomicCounters);
        gl_MaxGeometryAtomicCounterBuffers = Limit(L::MaxGeometryAtomicCounterBuffers);
        gl_MaxGeometryAtomicCounters = Limit(L::MaxGeometryAtomicCounters);
        gl_MaxVertexAtomicCounterBuffers = Limit(L::MaxVertexAtomicCounterBuffers);
        gl_MaxVertexAtomicCounters = Limit(L::MaxVertexAtomicCounters);
    }
    DESKTOP => {
        gl_MaxClipDistances = Limit(L::MaxClipDistances);
        gl_MaxClipPlanes = Limit(L::MaxClipPlanes);
        gl_MaxCombinedImageUnitsAndFragmentOutputs = Limit(L::MaxCombinedImageUnitsAndFragmentOutputs);
        gl_MaxFragmentUniformComponents = Limit(L::MaxFragmentUniformComponents);
        gl_MaxImageSamples = Limit(L::MaxImageSamples);
        gl_MaxLights = Limit(L::MaxLights);
        gl_MaxTextureCoords = Limit(L::MaxTextureCoords);
        gl_MaxTextureUnits = Limit(L::MaxTextureUnits);
        gl_MaxVaryingComponents = Limit(L::MaxVaryingComponents);
        gl_MaxVertexUniformComponents = Limit(L::MaxVertexUniformComponents);
    }
    CULL_DISTANCES => {
        gl_MaxCombinedClipAndCullDistances = Limit(L::MaxCombinedClipAndCullDistances);
        gl_MaxCullDistances = Limit(L::MaxCullDistances);
    }
    ALWAYS => {
        gl_MaxCombinedImageUniforms = Limit(L::MaxCombinedImageUniforms);
        gl_MaxCombinedShaderOutputResources = Limit(L::MaxCombinedShaderOutputResources);
        gl_MaxCombinedTextureImageUnits = Limit(L::MaxCombinedTextureImageUnits);
        gl_MaxDrawBuffers = Limit(L::MaxDrawBuffers);
        gl_MaxFragmentImageUniforms = Limit(L::MaxFragmentImageUniforms);
        gl_MaxGeometryImageUniforms = Limit(L::MaxGeometryImageUniforms);
        gl_MaxImageUnits = Limit(L::MaxImageUnits);
        gl_MaxTextureImageUnits = Limit(L::MaxTextureImageUnits);
        gl_MaxVertexAttribs = Limit(L::MaxVertexAttribs);
        gl_MaxVertexImageUniforms = Limit(L::MaxVertexImageUniforms);
        gl_MaxVertexTextureImageUnits = Limit(L::MaxVertexTextureImageUnits);
    }
    needs(&[EXT_blend_func_extended]).from(NEVER, 0) => {
        gl_MaxDualSourceDrawBuffersEXT = Limit(L::MaxDualSourceDrawBuffersExt);
    }
    since(150, NEVER) => {
        gl_MaxFragmentInputComponents = Limit(L::MaxFragmentInputComponents);
        gl_MaxGeometryVaryingComponents = Limit(L::MaxGeometryVaryingComponents);
        gl_MaxVertexOutputComponents = Limit(L::MaxVertexOutputComponents);
    }
    since(NEVER, 0) => {
        gl_MaxFragmentInputVectors = Limit(L::MaxFragmentInputVectors);
        gl_MaxVertexOutputVectors = Limit(L::MaxVertexOutputVectors);
    }
    since(410, 0) => {
        gl_MaxFragmentUniformVectors = Limit(L::MaxFragmentUniformVectors);
        gl_MaxVertexUniformVectors = Limit(L::MaxVertexUniformVectors);
    }
    since(150, 0) => {
        gl_MaxGeometryInputComponents = Limit(L::MaxGeometryInputComponents);
        gl_MaxGeometryOutputComponents = Limit(L::MaxGeometryOutputComponents);
        gl_MaxGeometryOutputVertices = Limit(L::MaxGeometryOutputVertices);
        gl_MaxGeometryTextureImageUnits = Limit(L::MaxGeometryTextureImageUnits);
        gl_MaxGeometryTotalOutputComponents = Limit(L::MaxGeometryTotalOutputComponents);
        gl_MaxGeometryUniformComponents = Limit(L::MaxGeometryUniformComponents);
        gl_MaxPatchVertices = Limit(L::MaxPatchVertices);
        gl_MaxTessControlInputComponents = Limit(L::MaxTessControlInputComponents);
        gl_MaxTessControlOutputComponents = Limit(L::MaxTessControlOutputComponents);
        gl_MaxTessControlTextureImageUnits = Limit(L::MaxTessControlTextureImageUnits);
        gl_MaxTessControlTotalOutputComponents = Limit(L::MaxTessControlTotalOutputComponents);
        gl_MaxTessControlUniformComponents = Limit(L::MaxTessControlUniformComponents);
        gl_MaxTessEvaluationInputComponents = Limit(L::MaxTessEvaluationInputComponents);
        gl_MaxTessEvaluationOutputComponents = Limit(L::MaxTessEvaluationOutputComponents);
        gl_MaxTessEvaluationTextureImageUnits = Limit(L::MaxTessEvaluationTextureImageUnits);
        gl_MaxTessEvaluationUniformComponents = Limit(L::MaxTessEvaluationUniformComponents);
        gl_MaxTessGenLevel = Limit(L::MaxTessGenLevel);
        gl_MaxTessPatchComponents = Limit(L::MaxTessPatchComponents);
    }
    since(450, 320) => {
        gl_MaxMeshOutputPrimitivesNV = Limit(L::MaxMeshOutputPrimitivesNv);
        gl_MaxMeshOutputVerticesNV = Limit(L::MaxMeshOutputVerticesNv);
        gl_MaxMeshViewCountNV = Limit(L::MaxMeshViewCountNv);
        gl_MaxMeshWorkGroupSizeNV = Limits(L::MaxMeshWorkGroupSizeXNv);
        gl_MaxTaskWorkGroupSizeNV = Limits(L::MaxTaskWorkGroupSizeXNv);
    }
    since(420, 0).or(&[ARB_shading_language_420pack]) => {
        gl_MaxProgramTexelOffset = Limit(L::MaxProgramTexelOffset);
        gl_MinProgramTexelOffset = Limit(L::MinProgramTexelOffset);
    }
    since(450, 0) => {
        gl_MaxSamples = Limit(L::MaxSamples);
    }
    since(420, 320) => {
        gl_MaxTessControlAtomicCounterBuffers = Limit(L::MaxTessControlAtomicCounterBuffers);
        gl_MaxTessControlAtomicCounters = Limit(L::MaxTessControlAtomicCounters);
        gl_MaxTessEvaluationAtomicCounterBuffers = Limit(L::MaxTessEvaluationAtomicCounterBuffers);
        gl_MaxTessEvaluationAtomicCounters = Limit(L::MaxTessEvaluationAtomicCounters);
    }
    since(0, 320) => {
        gl_MaxTessControlImageUniforms = Limit(L::MaxTessControlImageUniforms);
        gl_MaxTessEvaluationImageUniforms = Limit(L::MaxTessEvaluationImageUniforms);
    }
    since(440, NEVER).or(&[ARB_enhanced_layouts]).from(430, NEVER) => {
        gl_MaxTransformFeedbackBuffers = Limit(L::MaxTransformFeedbackBuffers);
        gl_MaxTransformFeedbackInterleavedComponents = Limit(L::MaxTransformFeedbackInterleavedComponents);
    }
    ALWAYS.before(420) => {
        gl_MaxVaryingFloats = Limit(L::MaxVaryingFloats);
    }
    since(410, NEVER) => {
        gl_MaxVaryingVectors = Limit(L::MaxVaryingVectors);
    }
    since(410, NEVER).or(&[ARB_viewport_array]).from(150, NEVER) => {
        gl_MaxViewports = Limit(L::MaxViewports);
    }

    since(450, NEVER) => {
        gl_MatrixUseA = Constant(I32, 0);
        gl_MatrixUseB = Constant(I32, 1);
        gl_MatrixUseAccumulator = Constant(I32, 2);
        gl_MatrixOperandsSaturatingAccumulation = Constant(I32, 0x10);
        gl_CooperativeMatrixLayoutRowMajor = Constant(I32, 0);
        gl_CooperativeMatrixLayoutColumnMajor = Constant(I32, 1);
        gl_CooperativeMatrixLayoutRowBlockedInterleavedARM = Constant(I32, 4202);
        gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM = Constant(I32, 4203);
        gl_CooperativeMatrixReduceRowNV = Constant(I32, 0x1);
        gl_CooperativeMatrixReduceColumnNV = Constant(I32, 0x2);
        gl_CooperativeMatrixReduceRowAndColumnNV = Constant(I32, 0x3);
        gl_CooperativeMatrixReduce2x2NV = Constant(I32, 0x4);
        gl_CooperativeMatrixReduceRowEXT = Constant(I32, 0x1);
        gl_CooperativeMatrixReduceColumnEXT = Constant(I32, 0x2);
        gl_CooperativeMatrixReduceRowAndColumnEXT = Constant(I32, 0x3);
        gl_CooperativeMatrixReduce2x2EXT = Constant(I32, 0x4);
        gl_CooperativeMatrixClampModeUndefinedNV = Constant(I32, 0x0);
        gl_CooperativeMatrixClampModeConstantNV = Constant(I32, 0x1);
        gl_CooperativeMatrixClampModeClampToEdgeNV = Constant(I32, 0x2);
        gl_CooperativeMatrixClampModeRepeatNV = Constant(I32, 0x3);
        gl_CooperativeMatrixClampModeMirrorRepeatNV = Constant(I32, 0x4);
        gl_CooperativeVectorMatrixLayoutRowMajorNV = Constant(I32, 0);
        gl_CooperativeVectorMatrixLayoutColumnMajorNV = Constant(I32, 1);
        gl_CooperativeVectorMatrixLayoutInferencingOptimalNV = Constant(I32, 2);
        gl_CooperativeVectorMatrixLayoutTrainingOptimalNV = Constant(I32, 3);
        gl_ComponentTypeFloat16NV = Constant(I32, 0);
        gl_ComponentTypeFloat32NV = Constant(I32, 1);
        gl_ComponentTypeFloat64NV = Constant(I32, 2);
        gl_ComponentTypeSignedInt8NV = Constant(I32, 3);
        gl_ComponentTypeSignedInt16NV = Constant(I32, 4);
        gl_ComponentTypeSignedInt32NV = Constant(I32, 5);
        gl_ComponentTypeSignedInt64NV = Constant(I32, 6);
        gl_ComponentTypeUnsignedInt8NV = Constant(I32, 7);
        gl_ComponentTypeUnsignedInt16NV = Constant(I32, 8);
        gl_ComponentTypeUnsignedInt32NV = Constant(I32, 9);
        gl_ComponentTypeUnsignedInt64NV = Constant(I32, 10);
        gl_ComponentTypeSignedInt8PackedNV = Constant(I32, 1000491000);
        gl_ComponentTypeUnsignedInt8PackedNV = Constant(I32, 1000491001);
        gl_ComponentTypeFloatE4M3NV = Constant(I32, 1000491002);
        gl_ComponentTypeFloatE5M2NV = Constant(I32, 1000491003);
    }
    since(460, NEVER) => {
        gl_RayQueryCandidateIntersectionEXT = Constant(U32, 0);
        gl_RayQueryCommittedIntersectionEXT = Constant(U32, 1);
        gl_RayQueryCommittedIntersectionNoneEXT = Constant(U32, 0);
        gl_RayQueryCommittedIntersectionTriangleEXT = Constant(U32, 1);
        gl_RayQueryCommittedIntersectionGeneratedEXT = Constant(U32, 2);
        gl_RayQueryCandidateIntersectionTriangleEXT = Constant(U32, 0);
        gl_RayQueryCandidateIntersectionAABBEXT = Constant(U32, 1);
        gl_RayFlagsNoneNV = Constant(U32, 0);
        gl_RayFlagsNoneEXT = Constant(U32, 0);
        gl_RayFlagsOpaqueNV = Constant(U32, 1);
        gl_RayFlagsOpaqueEXT = Constant(U32, 1);
        gl_RayFlagsNoOpaqueNV = Constant(U32, 2);
        gl_RayFlagsNoOpaqueEXT = Constant(U32, 2);
        gl_RayFlagsTerminateOnFirstHitNV = Constant(U32, 4);
        gl_RayFlagsTerminateOnFirstHitEXT = Constant(U32, 4);
        gl_RayFlagsSkipClosestHitShaderNV = Constant(U32, 8);
        gl_RayFlagsSkipClosestHitShaderEXT = Constant(U32, 8);
        gl_RayFlagsCullBackFacingTrianglesNV = Constant(U32, 16);
        gl_RayFlagsCullBackFacingTrianglesEXT = Constant(U32, 16);
        gl_RayFlagsCullFrontFacingTrianglesNV = Constant(U32, 32);
        gl_RayFlagsCullFrontFacingTrianglesEXT = Constant(U32, 32);
        gl_RayFlagsCullOpaqueNV = Constant(U32, 64);
        gl_RayFlagsCullOpaqueEXT = Constant(U32, 64);
        gl_RayFlagsCullNoOpaqueNV = Constant(U32, 128);
        gl_RayFlagsCullNoOpaqueEXT = Constant(U32, 128);
        gl_RayFlagsSkipBuiltinPrimitivesNV = Constant(U32, 256);
        gl_HitKindFrontFacingTriangleEXT = Constant(U32, 254);
        gl_HitKindBackFacingTriangleEXT = Constant(U32, 255);
        gl_ClusterIDNoneNV = Constant(I32, -1);
    }
    ray_tracing(&[EXT_ray_flags_primitive_culling]) => {
        gl_RayFlagsSkipTrianglesEXT = Constant(U32, 256);
        gl_RayFlagsSkipAABBEXT = Constant(U32, 512);
    }
    ray_tracing(&[EXT_opacity_micromap]) => {
        gl_RayFlagsForceOpacityMicromap2StateEXT = Constant(U32, 1024);
    }
    ray_tracing(&[EXT_opacity_micromap_ray_query_mode]) => {
        gl_EnableOpacityMicromapEXT = Constant(Bool, 0);
    }
    needs(&[KHR_memory_scope_semantics]).from(420, 0) => {
        gl_ScopeDevice = Constant(I32, 1);
        gl_ScopeWorkgroup = Constant(I32, 2);
        gl_ScopeSubgroup = Constant(I32, 3);
        gl_ScopeInvocation = Constant(I32, 4);
        gl_SemanticsRelaxed = Constant(I32, 0x0);
        gl_SemanticsAcquire = Constant(I32, 0x2);
        gl_SemanticsRelease = Constant(I32, 0x4);
        gl_SemanticsAcquireRelease = Constant(I32, 0x8);
        gl_SemanticsMakeAvailable = Constant(I32, 0x2000);
        gl_SemanticsMakeVisible = Constant(I32, 0x4000);
        gl_SemanticsVolatile = Constant(I32, 0x8000);
        gl_StorageSemanticsNone = Constant(I32, 0x0);
        gl_StorageSemanticsBuffer = Constant(I32, 0x40);
        gl_StorageSemanticsShared = Constant(I32, 0x100);
        gl_StorageSemanticsImage = Constant(I32, 0x800);
        gl_StorageSemanticsOutput = Constant(I32, 0x1000);
    }
    since(420, 0) => {
        gl_ScopeQueueFamily = Constant(I32, 5);
        gl_ScopeShaderCallEXT = Constant(I32, 6);
        gl_TensorOperandsNonTemporalARM = Constant(U32, 0x1);
        gl_TensorOperandsOutOfBoundsValueARM = Constant(U32, 0x2);
    }
    SHADING_RATE => {
        gl_ShadingRateFlag2VerticalPixelsEXT = Constant(I32, 1);
        gl_ShadingRateFlag4VerticalPixelsEXT = Constant(I32, 2);
        gl_ShadingRateFlag2HorizontalPixelsEXT = Constant(I32, 4);
        gl_ShadingRateFlag4HorizontalPixelsEXT = Constant(I32, 8);
    }
}
