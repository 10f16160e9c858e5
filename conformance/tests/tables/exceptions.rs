//! The probes that do not do what their row says, or what glslc 2026.3 does, and why. A row that explains nothing fails.

use Fault::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The row is available, and we refuse it.
    Refused,
    /// The row is not available, and we take it.
    Accepted,
    /// spirv-val refuses our module.
    #[cfg_attr(not(feature = "oracles"), allow(dead_code))]
    Invalid,
    /// We take what glslc refuses, or gives another type or value.
    Laxer,
    /// We refuse what glslc makes a valid module of.
    Stricter,
    /// glslc has other instructions, operands or decorations.
    OtherCode,
}

pub struct Exception {
    pub fault: Fault,
    /// Each must be in the finding's text. `a|b` is either.
    words: &'static [&'static str],
    pub reason: &'static str,
}

impl Exception {
    pub fn explains(&self, (fault, text): &(Fault, String)) -> bool {
        *fault == self.fault && self.words.iter().all(|choices| choices.split('|').any(|word| text.contains(word)))
    }
}

macro_rules! exceptions {
    ($($table:ident { $($fault:ident $($words:literal),+ => $reason:literal;)* })*) => {$(
        pub const $table: &[Exception] = &[$(Exception { fault: $fault, words: &[$($words),+], reason: $reason },)*];
    )*};
}

exceptions! {
    FUNCTIONS {
        Refused "interpolateAt", "64-bit floats" => "SPIR-V interpolates no doubles";
        Refused "ClampARB", "adjusting the implicit level" => "a stage without derivatives has no level to clamp";

        Stricter "EXT(|countLeadingZeros|countTrailingZeros|absoluteDifference|Saturate(|average|multiply32x16|textureGatherOffsets",
            "es frag Vulkan:" => "in ES, glslc does not ask for these functions' extensions";
        Stricter "abortEXT|beginInvocationInterlockARB|FetchAMD(subpassInputMS|swizzleInvocationsMaskedAMD", "Vulkan:"
            => "glslc never asks for these functions' extensions";

        Laxer "coopvecNV<int64_t|coopvecNV<uint64_t|coopvecNV<double" => "glslc has no 64-bit cooperative vector functions";
        Laxer "halfBitsToInt16(f16vec3)" => "glslc lacks this one width";
        Laxer "f16sampler|f16subpass|f16attachment", "Shadow|FetchAMD|QCOM(|AttachmentRead"
            => "glslc does not combine 16-bit images with later extensions";
        Laxer "ARB(sampler2DArrayShadow|ARB(samplerCubeShadow|ARB(samplerCubeArrayShadow"
            => "glslc does not combine sparse or clamped sampling with GL_EXT_texture_shadow_lod";
        Laxer "atomicCounter", "ARB(", " in 460 " => "glslc drops the ARB names in 460";
        Laxer "inverse(", " in 140 " => "GLSL 1.40 has `inverse`";
        Laxer "mix(|memoryBarrier(int", " in 140 " => "glslc has these extensions' overloads only in later versions";
        Laxer "16_t|8_t|64_t|double", " in 150 | in 400 " => "glslc has functions on explicit types only from 450";
        Laxer "(vector<", "es frag" => "glslc's ES has no integer functions on long vectors of other widths";
        Laxer "es frag", "'64-bit" => "glslc's ES has no 64-bit integers";
        Laxer "dFd|fwidth|textureQuery", " in 420 comp| in 310es comp| in 320es comp"
            => "glslc's compute derivatives start at 450, and in 320 es lack `textureQueryLod`";
        Laxer "ClampARB", " mesh | task " => "glslc clamps the level only in fragment and compute shaders";
        Laxer "neither a module nor an error", " in 310es frag|Fine(|Coarse(|fetchMicroTriangle" => "glslc crashes";

        OtherCode "bitfield|bitCount|findLSB|findMSB", "8_t|16_t|64_t|8vec|16vec|64vec"
            => "Vulkan has these instructions only for 32 bits";
        OtherCode "OpUDot a1 a0|OpUDotAccSat a1 a0" => "the product commutes";
        OtherCode "texture(samplerCubeArrayShadow", "Bias" => "glslc drops the bias";
        OtherCode "Clamp", "OpExtInst FMax" => "an explicit level takes no `MinLod`";
        OtherCode "EmitMeshTasksEXT|SetMeshOutputsEXT", " in 320es " => "in ES, glslc leaves the instruction out";
    }
    VARIABLES {
        Refused "gl_Layer|gl_ViewportIndex", " tesc Vulkan" => "Vulkan's control shaders have no layer or viewport";

        Stricter "FacingMicroTriangleNV|gl_HitIsSphereNV|gl_HitIsLSSNV|gl_HitLSSPositionsNV", "is not available"
            => "glslc never asks for these variables' extensions";

        Laxer "gl_in[|gl_out[", "no such field", " in 150 |es " => "glslc has NVIDIA's members only in later desktop versions";
        Laxer "gl_DeviceIndex", " rcall " => "glslc leaves this one stage out";

        OtherCode "gl_VertexID|gl_InstanceID", "OpenGl" => "glslc declares both where one is used";
    }
    EXTENSIONS {}
    KEYWORDS {
        Stricter "GL_", "found the keyword|is a reserved word"
            => "with its extension on, a word is a keyword here even where glslc lets it be a name";

        Laxer "CubeArray|image|MS", " in 140 | in 330 | in 410 " => "glslc reserves image types before they exist";
        Laxer "f16texture|f16subpassInput", "OpenGl" => "glslc has these Vulkan types for OpenGL too";
        Laxer "attachmentEXT|tileImageEXT|coherent as|nonprivate|pervertex" => "glslc reserves these without their extensions";
    }
    LAYOUT_QUALIFIERS {
        Refused "layout(shared)|layout(packed)" => "only an OpenGL driver knows these layouts' offsets";

        Stricter "quad_derivatives|full_quads|_amd)|origin_upper_left|pixel_center_integer", "is not available"
            => "glslc does not ask for these qualifiers' extensions";
        Stricter "quad_derivatives|layout(shading_rate_", "cannot be used in" => "glslc takes these in stages that lack them";

        Laxer " in 140 ", "profile: none" => "glslc adds these extensions' qualifiers only to versions with a profile";
        Laxer "layout(r64|layout(shading_rate_interlock", "profile: es" => "glslc has these only in desktop GLSL";
        Laxer "layout(descriptor_", "not requested: GL_EXT_descriptor_heap" => "either heap extension is enough here";

        OtherCode "glslc has BuiltIn ResourceHeapEXT" => "a heap that is not used is left out";
        OtherCode "pixel_center_integer" => "Vulkan lacks the mode, so the coordinate is moved instead";
    }
}
