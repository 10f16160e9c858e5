//! The implementation limits that the front end enforces and that `gl_Max*` constants report.

macro_rules! limits {
    ($($limit:ident $name:literal $default:literal,)*) => {
        /// A resource limit of the target device.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Limit {
            $(#[doc = concat!("`", $name, "`, by default ", $default, ".")] $limit,)*
        }

        impl Limit {
            /// Every limit, in the order of libshaderc's `shaderc_limit`.
            pub const ALL: &[Self] = &[$(Self::$limit,)*];

            /// The name that `-flimit` takes.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// The value that applies unless another is set.
            pub fn default_value(self) -> i32 {
                DEFAULTS[self as usize]
            }
        }

        const DEFAULTS: [i32; Limit::ALL.len()] = [$($default,)*];
    };
}

/// A value for each [`Limit`].
#[derive(Clone, Debug)]
pub struct Limits([i32; Limit::ALL.len()]);

impl Default for Limits {
    fn default() -> Self {
        Self(DEFAULTS)
    }
}

impl Limits {
    pub fn get(&self, limit: Limit) -> i32 {
        self.0[limit as usize]
    }

    pub fn set(&mut self, limit: Limit, value: i32) {
        self.0[limit as usize] = value;
    }
}

limits! {
    MaxLights "MaxLights" 8,
    MaxClipPlanes "MaxClipPlanes" 6,
    MaxTextureUnits "MaxTextureUnits" 2,
    MaxTextureCoords "MaxTextureCoords" 8,
    MaxVertexAttribs "MaxVertexAttribs" 16,
    MaxVertexUniformComponents "MaxVertexUniformComponents" 4096,
    MaxVaryingFloats "MaxVaryingFloats" 60,
    MaxVertexTextureImageUnits "MaxVertexTextureImageUnits" 16,
    MaxCombinedTextureImageUnits "MaxCombinedTextureImageUnits" 80,
    MaxTextureImageUnits "MaxTextureImageUnits" 16,
    MaxFragmentUniformComponents "MaxFragmentUniformComponents" 1024,
    MaxDrawBuffers "MaxDrawBuffers" 8,
    MaxVertexUniformVectors "MaxVertexUniformVectors" 256,
    MaxVaryingVectors "MaxVaryingVectors" 15,
    MaxFragmentUniformVectors "MaxFragmentUniformVectors" 256,
    MaxVertexOutputVectors "MaxVertexOutputVectors" 16,
    MaxFragmentInputVectors "MaxFragmentInputVectors" 15,
    MinProgramTexelOffset "MinProgramTexelOffset" -8,
    MaxProgramTexelOffset "MaxProgramTexelOffset" 7,
    MaxClipDistances "MaxClipDistances" 8,
    MaxComputeWorkGroupCountX "MaxComputeWorkGroupCountX" 65535,
    MaxComputeWorkGroupCountY "MaxComputeWorkGroupCountY" 65535,
    MaxComputeWorkGroupCountZ "MaxComputeWorkGroupCountZ" 65535,
    MaxComputeWorkGroupSizeX "MaxComputeWorkGroupSizeX" 1024,
    MaxComputeWorkGroupSizeY "MaxComputeWorkGroupSizeY" 1024,
    MaxComputeWorkGroupSizeZ "MaxComputeWorkGroupSizeZ" 64,
    MaxComputeUniformComponents "MaxComputeUniformComponents" 512,
    MaxComputeTextureImageUnits "MaxComputeTextureImageUnits" 16,
    MaxComputeImageUniforms "MaxComputeImageUniforms" 8,
    MaxComputeAtomicCounters "MaxComputeAtomicCounters" 8,
    MaxComputeAtomicCounterBuffers "MaxComputeAtomicCounterBuffers" 1,
    MaxVaryingComponents "MaxVaryingComponents" 60,
    MaxVertexOutputComponents "MaxVertexOutputComponents" 64,
    MaxGeometryInputComponents "MaxGeometryInputComponents" 64,
    MaxGeometryOutputComponents "MaxGeometryOutputComponents" 128,
    MaxFragmentInputComponents "MaxFragmentInputComponents" 128,
    MaxImageUnits "MaxImageUnits" 8,
    MaxCombinedImageUnitsAndFragmentOutputs "MaxCombinedImageUnitsAndFragmentOutputs" 8,
    MaxCombinedShaderOutputResources "MaxCombinedShaderOutputResources" 8,
    MaxImageSamples "MaxImageSamples" 0,
    MaxVertexImageUniforms "MaxVertexImageUniforms" 0,
    MaxTessControlImageUniforms "MaxTessControlImageUniforms" 0,
    MaxTessEvaluationImageUniforms "MaxTessEvaluationImageUniforms" 0,
    MaxGeometryImageUniforms "MaxGeometryImageUniforms" 0,
    MaxFragmentImageUniforms "MaxFragmentImageUniforms" 8,
    MaxCombinedImageUniforms "MaxCombinedImageUniforms" 8,
    MaxGeometryTextureImageUnits "MaxGeometryTextureImageUnits" 16,
    MaxGeometryOutputVertices "MaxGeometryOutputVertices" 256,
    MaxGeometryTotalOutputComponents "MaxGeometryTotalOutputComponents" 1024,
    MaxGeometryUniformComponents "MaxGeometryUniformComponents" 512,
    MaxGeometryVaryingComponents "MaxGeometryVaryingComponents" 60,
    MaxTessControlInputComponents "MaxTessControlInputComponents" 128,
    MaxTessControlOutputComponents "MaxTessControlOutputComponents" 128,
    MaxTessControlTextureImageUnits "MaxTessControlTextureImageUnits" 16,
    MaxTessControlUniformComponents "MaxTessControlUniformComponents" 1024,
    MaxTessControlTotalOutputComponents "MaxTessControlTotalOutputComponents" 4096,
    MaxTessEvaluationInputComponents "MaxTessEvaluationInputComponents" 128,
    MaxTessEvaluationOutputComponents "MaxTessEvaluationOutputComponents" 128,
    MaxTessEvaluationTextureImageUnits "MaxTessEvaluationTextureImageUnits" 16,
    MaxTessEvaluationUniformComponents "MaxTessEvaluationUniformComponents" 1024,
    MaxTessPatchComponents "MaxTessPatchComponents" 120,
    MaxPatchVertices "MaxPatchVertices" 32,
    MaxTessGenLevel "MaxTessGenLevel" 64,
    MaxViewports "MaxViewports" 16,
    MaxVertexAtomicCounters "MaxVertexAtomicCounters" 0,
    MaxTessControlAtomicCounters "MaxTessControlAtomicCounters" 0,
    MaxTessEvaluationAtomicCounters "MaxTessEvaluationAtomicCounters" 0,
    MaxGeometryAtomicCounters "MaxGeometryAtomicCounters" 0,
    MaxFragmentAtomicCounters "MaxFragmentAtomicCounters" 8,
    MaxCombinedAtomicCounters "MaxCombinedAtomicCounters" 8,
    MaxAtomicCounterBindings "MaxAtomicCounterBindings" 1,
    MaxVertexAtomicCounterBuffers "MaxVertexAtomicCounterBuffers" 0,
    MaxTessControlAtomicCounterBuffers "MaxTessControlAtomicCounterBuffers" 0,
    MaxTessEvaluationAtomicCounterBuffers "MaxTessEvaluationAtomicCounterBuffers" 0,
    MaxGeometryAtomicCounterBuffers "MaxGeometryAtomicCounterBuffers" 0,
    MaxFragmentAtomicCounterBuffers "MaxFragmentAtomicCounterBuffers" 0,
    MaxCombinedAtomicCounterBuffers "MaxCombinedAtomicCounterBuffers" 1,
    MaxAtomicCounterBufferSize "MaxAtomicCounterBufferSize" 32,
    MaxTransformFeedbackBuffers "MaxTransformFeedbackBuffers" 4,
    MaxTransformFeedbackInterleavedComponents "MaxTransformFeedbackInterleavedComponents" 64,
    MaxCullDistances "MaxCullDistances" 8,
    MaxCombinedClipAndCullDistances "MaxCombinedClipAndCullDistances" 8,
    MaxSamples "MaxSamples" 4,
    MaxMeshOutputVerticesNv "MaxMeshOutputVerticesNV" 256,
    MaxMeshOutputPrimitivesNv "MaxMeshOutputPrimitivesNV" 512,
    MaxMeshWorkGroupSizeXNv "MaxMeshWorkGroupSizeX_NV" 32,
    MaxMeshWorkGroupSizeYNv "MaxMeshWorkGroupSizeY_NV" 1,
    MaxMeshWorkGroupSizeZNv "MaxMeshWorkGroupSizeZ_NV" 1,
    MaxTaskWorkGroupSizeXNv "MaxTaskWorkGroupSizeX_NV" 32,
    MaxTaskWorkGroupSizeYNv "MaxTaskWorkGroupSizeY_NV" 1,
    MaxTaskWorkGroupSizeZNv "MaxTaskWorkGroupSizeZ_NV" 1,
    MaxMeshViewCountNv "MaxMeshViewCountNV" 4,
    MaxMeshOutputVerticesExt "MaxMeshOutputVerticesEXT" 256,
    MaxMeshOutputPrimitivesExt "MaxMeshOutputPrimitivesEXT" 256,
    MaxMeshWorkGroupSizeXExt "MaxMeshWorkGroupSizeX_EXT" 128,
    MaxMeshWorkGroupSizeYExt "MaxMeshWorkGroupSizeY_EXT" 128,
    MaxMeshWorkGroupSizeZExt "MaxMeshWorkGroupSizeZ_EXT" 128,
    MaxTaskWorkGroupSizeXExt "MaxTaskWorkGroupSizeX_EXT" 128,
    MaxTaskWorkGroupSizeYExt "MaxTaskWorkGroupSizeY_EXT" 128,
    MaxTaskWorkGroupSizeZExt "MaxTaskWorkGroupSizeZ_EXT" 128,
    MaxMeshViewCountExt "MaxMeshViewCountEXT" 4,
    MaxDualSourceDrawBuffersExt "MaxDualSourceDrawBuffersEXT" 1,
}
