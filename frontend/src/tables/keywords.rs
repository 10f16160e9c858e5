//! The keywords, built-in type names among them, and what each needs to be one.

use hir::{
    Dim, Direction, Family, Image, ImageClass, Numeric, Opaque, Precision, Qualifier, ScalarType, Storage, Type,
};

use crate::tables::features::Feature;
use crate::tables::static_map::static_map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    /// `void`, or a scalar, vector or matrix.
    Type(Type),
    Image(Image),
    Sampler {
        shadow: bool,
    },
    Opaque(Opaque),
    Generic(Family),
    /// `fcoopmatNV` and its kin, which take the width of a scalar of this kind.
    CooperativeMatrixNv(ScalarType),
    Struct,
    SpirvType,
    /// The first word of `unsigned int`.
    Unsigned,
    Storage(Storage),
    /// The number of a [`Qualifier`]'s bit.
    Flag(u8),
    Precision(Precision),
    Layout,
    Attribute,
    Varying,
    Subroutine,
    SpirvInstruction,
    SpirvStorageClass,
    SpirvDecorate(Operands),
    SpirvExecutionMode(Operands),

    DefaultPrecision,
    Bool(bool),
    If,
    Else,
    Switch,
    Case,
    Default,
    For,
    While,
    Do,
    Break,
    Continue,
    Return,
    Discard,
    Demote,
    Exit(hir::Exit),
    Reserved,
}

/// How a GL_EXT_spirv_intrinsics qualifier passes its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operands {
    Literals,
    Ids,
    Strings,
}

impl Keyword {
    pub fn starts_type(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Type(_)
                | Image(_)
                | Sampler { .. }
                | Opaque(_)
                | Generic(_)
                | CooperativeMatrixNv(_)
                | Struct
                | SpirvType
                | Unsigned
        )
    }

    pub fn is_qualifier(self) -> bool {
        use Keyword::*;
        matches!(self, Storage(_) | Flag(_) | Precision(_) | Layout | Attribute | Varying | Subroutine)
            || matches!(self, SpirvInstruction | SpirvStorageClass | SpirvDecorate(_))
    }

    pub const fn flag(qualifier: Qualifier) -> Keyword {
        Keyword::Flag(qualifier.bits().trailing_zeros() as u8)
    }
}

/// A word is a keyword where all its features are there. Elsewhere it is a name, unless it is reserved.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub keyword: Keyword,
    pub features: [Feature; 2],
}

impl Row {
    /// Separate textures and samplers, and subpass inputs, come with GL_KHR_vulkan_glsl.
    pub fn needs_vulkan(self) -> bool {
        match self.keyword {
            Keyword::Image(image) => matches!(image.class, ImageClass::Texture | ImageClass::Subpass),
            keyword => matches!(keyword, Keyword::Sampler { .. }),
        }
    }

    /// Whether the word may not be a name even where it is no keyword.
    pub fn is_reserved(self, es: bool) -> bool {
        use Feature::*;
        match self.features {
            // Desktop GLSL reserves `double` and its vectors before it has them, but not the matrices.
            [Double, _] => {
                es || !matches!(self.keyword, Keyword::Type(ty) if ty.numeric().is_some_and(Numeric::is_matrix))
            }
            [
                Desktop | DesktopArraySamplers | DesktopImages | CubeArrays | TextureBuffers | MultisampleArrays,
                Core | Images | Integers,
            ] => es,
            [Precise | PerSample | NoPerspective | TessellationStages, _] => es,
            _ => false,
        }
    }
}

const fn row(keyword: Keyword, feature: Feature) -> Row {
    Row { keyword, features: [feature, Feature::Core] }
}

/// A matrix type whose name has both sizes, as `mat2x3`.
const fn spelled_out(matrix: Row) -> Row {
    Row { features: [matrix.features[0], Feature::NonSquareMatrices], ..matrix }
}

/// The rest of an image type's name, as `2DMSArray`, gives the rest of the type.
const fn image(class: ImageClass, sampled: ScalarType, dim: Dim, suffix: &str, feature: Feature) -> Row {
    const fn has(text: &str, letter: u8) -> bool {
        let mut at = 0;
        while at < text.len() && text.as_bytes()[at] != letter {
            at += 1;
        }
        at < text.len()
    }
    let (arrayed, multisampled, shadow) = (has(suffix, b'A'), has(suffix, b'M'), has(suffix, b'w'));
    let also = match (sampled, class) {
        (ScalarType::F16, _) => Feature::Float16Images,
        (ScalarType::I64 | ScalarType::U64, _) => Feature::Int64Images,
        (_, ImageClass::Storage) => Feature::Images,
        (ScalarType::I32 | ScalarType::U32, ImageClass::Combined) => Feature::Integers,
        _ => Feature::Core,
    };
    Row {
        keyword: Keyword::Image(Image { class, dim, sampled, arrayed, multisampled, shadow }),
        features: [feature, also],
    }
}

macro_rules! keywords {
    (
        words { $($($word:literal)+ => $keyword:expr $(, $feature:ident)?;)* }
        vectors { $($scalar_name:literal $vector:literal $scalar:ident $vector_feature:ident;)* }
        matrices { $($matrix:literal $element:ident $matrix_feature:ident;)* }
        images { $($stem:literal $class:ident: $($suffix:literal $dim:ident $image_feature:ident),+;)* }
        shadows { $($shadow:literal $shadow_dim:ident $shadow_feature:ident,)* }
        wide_images { $($wide:literal $wide_dim:ident,)* }
    ) => {{
        use {Feature::*, ScalarType::*};
        const fn numeric(scalar: ScalarType, columns: u32, rows: u32, feature: Feature) -> Row {
            row(Keyword::Type(Type::matrix(scalar, columns, rows)), feature)
        }
        const GROUPS: &[(&[&str], Row)] = &[$((&[$($word),+], row($keyword, [$($feature,)? Core][0])),)*];
        const TYPES: &[(&str, Row)] = &[
            $(
                ($scalar_name, numeric($scalar, 1, 1, $vector_feature)),
                (concat!($vector, 2), numeric($scalar, 1, 2, $vector_feature)),
                (concat!($vector, 3), numeric($scalar, 1, 3, $vector_feature)),
                (concat!($vector, 4), numeric($scalar, 1, 4, $vector_feature)),
            )*
            $(
                (concat!($matrix, 2), numeric($element, 2, 2, $matrix_feature)),
                (concat!($matrix, 3), numeric($element, 3, 3, $matrix_feature)),
                (concat!($matrix, 4), numeric($element, 4, 4, $matrix_feature)),
                (concat!($matrix, "2x2"), spelled_out(numeric($element, 2, 2, $matrix_feature))),
                (concat!($matrix, "2x3"), spelled_out(numeric($element, 2, 3, $matrix_feature))),
                (concat!($matrix, "2x4"), spelled_out(numeric($element, 2, 4, $matrix_feature))),
                (concat!($matrix, "3x2"), spelled_out(numeric($element, 3, 2, $matrix_feature))),
                (concat!($matrix, "3x3"), spelled_out(numeric($element, 3, 3, $matrix_feature))),
                (concat!($matrix, "3x4"), spelled_out(numeric($element, 3, 4, $matrix_feature))),
                (concat!($matrix, "4x2"), spelled_out(numeric($element, 4, 2, $matrix_feature))),
                (concat!($matrix, "4x3"), spelled_out(numeric($element, 4, 3, $matrix_feature))),
                (concat!($matrix, "4x4"), spelled_out(numeric($element, 4, 4, $matrix_feature))),
            )*
            $($(
                (concat!($stem, $suffix), image(ImageClass::$class, F32, Dim::$dim, $suffix, $image_feature)),
                (concat!("i", $stem, $suffix), image(ImageClass::$class, I32, Dim::$dim, $suffix, $image_feature)),
                (concat!("u", $stem, $suffix), image(ImageClass::$class, U32, Dim::$dim, $suffix, $image_feature)),
                (concat!("f16", $stem, $suffix), image(ImageClass::$class, F16, Dim::$dim, $suffix, $image_feature)),
            )+)*
            $(
                (concat!("sampler", $shadow), image(ImageClass::Combined, F32, Dim::$shadow_dim, $shadow, $shadow_feature)),
                (concat!("f16sampler", $shadow), image(ImageClass::Combined, F16, Dim::$shadow_dim, $shadow, $shadow_feature)),
            )*
            $(
                (concat!("i64image", $wide), image(ImageClass::Storage, I64, Dim::$wide_dim, $wide, Core)),
                (concat!("u64image", $wide), image(ImageClass::Storage, U64, Dim::$wide_dim, $wide, Core)),
            )*
        ];
        &joined::<{ TYPES.len() + [$($($word,)+)*].len() }>(GROUPS, TYPES)
    }};
}

const fn joined<const N: usize>(
    groups: &[(&[&'static str], Row)],
    types: &[(&'static str, Row)],
) -> [(&'static str, Row); N] {
    let mut rows = [types[0]; N];
    rows.split_at_mut(types.len()).0.copy_from_slice(types);
    let (mut next, mut group, mut word) = (types.len(), 0, 0);
    while next < N {
        rows[next] = (groups[group].0[word], groups[group].1);
        (next, word) = (next + 1, word + 1);
        if word == groups[group].0.len() {
            (group, word) = (group + 1, 0);
        }
    }
    rows
}

static_map!(pub(crate) static KEYWORDS: Row = ROWS);

const ROWS: &[(&str, Row)] = keywords! {
    words {
        "void" => Keyword::Type(Type::VOID);
        "struct" => Keyword::Struct;
        "sampler" => Keyword::Sampler { shadow: false };
        "samplerShadow" => Keyword::Sampler { shadow: true };
        "atomic_uint" => Keyword::Opaque(Opaque::AtomicCounter), AtomicCounters;
        "accelerationStructureEXT" => Keyword::Opaque(Opaque::AccelerationStructure), AccelerationStructures;
        "accelerationStructureNV" => Keyword::Opaque(Opaque::AccelerationStructure), RayTracingNv;
        "rayQueryEXT" => Keyword::Opaque(Opaque::RayQuery), RayQueries;
        "hitObjectEXT" => Keyword::Opaque(Opaque::HitObjectExt), HitObjects;
        "hitObjectNV" => Keyword::Opaque(Opaque::HitObjectNv), HitObjectsNv;
        "vector" => Keyword::Generic(Family::LongVector), LongVectors;
        "coopvecNV" => Keyword::Generic(Family::CooperativeVector), CooperativeVectors;
        "coopmat" => Keyword::Generic(Family::CooperativeMatrix), CooperativeMatrices;
        "tensorLayoutNV" => Keyword::Generic(Family::TensorLayout), CooperativeMatrices2;
        "tensorViewNV" => Keyword::Generic(Family::TensorView), CooperativeMatrices2;
        "tensorARM" => Keyword::Generic(Family::Tensor), Tensors;
        "fcoopmatNV" => Keyword::CooperativeMatrixNv(F32), CooperativeMatricesNv;
        "icoopmatNV" => Keyword::CooperativeMatrixNv(I32), IntegerCooperativeMatricesNv;
        "ucoopmatNV" => Keyword::CooperativeMatrixNv(U32), IntegerCooperativeMatricesNv;

        "in" => Keyword::Storage(Storage::Input);
        "out" => Keyword::Storage(Storage::Output);
        "inout" => Keyword::Storage(Storage::Parameter(Direction::InOut));
        "uniform" => Keyword::Storage(Storage::Uniform);
        "buffer" => Keyword::Storage(Storage::Buffer), StorageBuffers;
        "shared" => Keyword::Storage(Storage::Shared);
        "taskPayloadSharedEXT" => Keyword::Storage(Storage::TaskPayload), Mesh;
        "rayPayloadEXT" => Keyword::Storage(Storage::RayPayload), RayStorage;
        "rayPayloadInEXT" => Keyword::Storage(Storage::IncomingRayPayload), RayStorage;
        "hitAttributeEXT" => Keyword::Storage(Storage::HitAttribute), RayStorage;
        "callableDataEXT" => Keyword::Storage(Storage::CallableData), RayStorage;
        "callableDataInEXT" => Keyword::Storage(Storage::IncomingCallableData), RayStorage;
        "rayPayloadNV" => Keyword::Storage(Storage::RayPayload), RayTracingNv;
        "rayPayloadInNV" => Keyword::Storage(Storage::IncomingRayPayload), RayTracingNv;
        "hitAttributeNV" => Keyword::Storage(Storage::HitAttribute), RayTracingNv;
        "callableDataNV" => Keyword::Storage(Storage::CallableData), RayTracingNv;
        "callableDataInNV" => Keyword::Storage(Storage::IncomingCallableData), RayTracingNv;
        "hitObjectAttributeEXT" => Keyword::Storage(Storage::HitObjectAttributeExt), HitObjects;
        "hitObjectAttributeNV" => Keyword::Storage(Storage::HitObjectAttributeNv), HitObjectsNv;
        "tileImageEXT" => Keyword::Storage(Storage::TileImage), TileImages;
        "resourceheap" => Keyword::Storage(Storage::ResourceHeap), StructuredHeaps;
        "samplerheap" => Keyword::Storage(Storage::SamplerHeap), StructuredHeaps;
        "attribute" => Keyword::Attribute, Desktop;
        "varying" => Keyword::Varying, Desktop;
        "subroutine" => Keyword::Subroutine, Subroutines;
        "layout" => Keyword::Layout, Layouts;

        "const" => Keyword::flag(Qualifier::CONST);
        "smooth" => Keyword::flag(Qualifier::SMOOTH), Interpolation;
        "flat" => Keyword::flag(Qualifier::FLAT), Interpolation;
        "noperspective" => Keyword::flag(Qualifier::NO_PERSPECTIVE), NoPerspective;
        "__explicitInterpAMD" => Keyword::flag(Qualifier::EXPLICIT_INTERPOLATION), ExplicitInterpolation;
        "pervertexEXT" => Keyword::flag(Qualifier::PER_VERTEX), Barycentrics;
        "pervertexNV" => Keyword::flag(Qualifier::PER_VERTEX), BarycentricsNv;
        "centroid" => Keyword::flag(Qualifier::CENTROID), Centroid;
        "sample" => Keyword::flag(Qualifier::SAMPLE), PerSample;
        "patch" => Keyword::flag(Qualifier::PATCH), TessellationStages;
        "perprimitiveEXT" => Keyword::flag(Qualifier::PER_PRIMITIVE), Mesh;
        "perprimitiveNV" => Keyword::flag(Qualifier::PER_PRIMITIVE), MeshNv;
        "perviewNV" => Keyword::flag(Qualifier::PER_VIEW), MeshNv;
        "taskNV" => Keyword::flag(Qualifier::PER_TASK), MeshNv;
        "invariant" => Keyword::flag(Qualifier::INVARIANT), Invariant;
        "precise" => Keyword::flag(Qualifier::PRECISE), Precise;
        "nonuniformEXT" => Keyword::flag(Qualifier::NON_UNIFORM), NonUniform;
        "coherent" => Keyword::flag(Qualifier::COHERENT), MemoryQualifiers;
        "devicecoherent" => Keyword::flag(Qualifier::DEVICE_COHERENT), MemoryScopes;
        "queuefamilycoherent" => Keyword::flag(Qualifier::QUEUE_FAMILY_COHERENT), MemoryScopes;
        "workgroupcoherent" => Keyword::flag(Qualifier::WORKGROUP_COHERENT), MemoryScopes;
        "subgroupcoherent" => Keyword::flag(Qualifier::SUBGROUP_COHERENT), MemoryScopes;
        "shadercallcoherent" => Keyword::flag(Qualifier::SHADER_CALL_COHERENT), RayTracing;
        "nonprivate" => Keyword::flag(Qualifier::NON_PRIVATE), MemoryScopes;
        "volatile" => Keyword::flag(Qualifier::VOLATILE);
        "restrict" => Keyword::flag(Qualifier::RESTRICT), MemoryQualifiers;
        "readonly" => Keyword::flag(Qualifier::READ_ONLY), MemoryQualifiers;
        "writeonly" => Keyword::flag(Qualifier::WRITE_ONLY), MemoryQualifiers;
        "nontemporal" => Keyword::flag(Qualifier::NON_TEMPORAL), NonTemporal;
        "lowp" => Keyword::Precision(Precision::Low), PrecisionQualifiers;
        "mediump" => Keyword::Precision(Precision::Medium), PrecisionQualifiers;
        "highp" => Keyword::Precision(Precision::High), PrecisionQualifiers;
        "precision" => Keyword::DefaultPrecision, PrecisionQualifiers;

        "spirv_type" => Keyword::SpirvType, SpirvIntrinsics;
        "spirv_instruction" => Keyword::SpirvInstruction, SpirvIntrinsics;
        "spirv_storage_class" => Keyword::SpirvStorageClass, SpirvIntrinsics;
        "spirv_decorate" => Keyword::SpirvDecorate(Operands::Literals), SpirvIntrinsics;
        "spirv_decorate_id" => Keyword::SpirvDecorate(Operands::Ids), SpirvIntrinsics;
        "spirv_decorate_string" => Keyword::SpirvDecorate(Operands::Strings), SpirvIntrinsics;
        "spirv_execution_mode" => Keyword::SpirvExecutionMode(Operands::Literals), SpirvIntrinsics;
        "spirv_execution_mode_id" => Keyword::SpirvExecutionMode(Operands::Ids), SpirvIntrinsics;
        "spirv_by_reference" => Keyword::flag(Qualifier::SPIRV_BY_REFERENCE), SpirvIntrinsics;
        "spirv_literal" => Keyword::flag(Qualifier::SPIRV_LITERAL), SpirvIntrinsics;

        "true" => Keyword::Bool(true);
        "false" => Keyword::Bool(false);
        "if" => Keyword::If;
        "else" => Keyword::Else;
        "switch" => Keyword::Switch, Switch;
        "case" => Keyword::Case, Switch;
        "default" => Keyword::Default, Switch;
        "for" => Keyword::For;
        "while" => Keyword::While;
        "do" => Keyword::Do;
        "break" => Keyword::Break;
        "continue" => Keyword::Continue;
        "return" => Keyword::Return;
        "discard" => Keyword::Discard;
        "demote" => Keyword::Demote, Demote;
        "terminateInvocation" => Keyword::Exit(hir::Exit::TerminateInvocation), TerminateInvocation;
        "ignoreIntersectionEXT" => Keyword::Exit(hir::Exit::IgnoreIntersection), RayTracing;
        "terminateRayEXT" => Keyword::Exit(hir::Exit::TerminateRay), RayTracing;

        "common" "partition" "active" "asm" "class" "union" "enum" "typedef" "template" "this" "goto" "inline"
        "noinline" "public" "static" "extern" "external" "interface" "long" "short" "half" "fixed" "unsigned" "input"
        "output" "hvec2" "hvec3" "hvec4" "fvec2" "fvec3" "fvec4" "sampler3DRect" "filter" "sizeof" "cast" "namespace"
        "using" "superp" => Keyword::Reserved;
        "resource" => Keyword::Reserved, Bindings;
    }
    vectors {
        "bool" "bvec" Bool Core;
        "int" "ivec" I32 Core;
        "uint" "uvec" U32 Integers;
        "float" "vec" F32 Core;
        "double" "dvec" F64 Double;
        "int8_t" "i8vec" I8 Int8Storage;
        "uint8_t" "u8vec" U8 Int8Storage;
        "int16_t" "i16vec" I16 Int16Storage;
        "uint16_t" "u16vec" U16 Int16Storage;
        "int32_t" "i32vec" I32 Int32;
        "uint32_t" "u32vec" U32 Int32;
        "int64_t" "i64vec" I64 Int64;
        "uint64_t" "u64vec" U64 Int64;
        "float16_t" "f16vec" F16 Float16Storage;
        "float32_t" "f32vec" F32 Float32;
        "float64_t" "f64vec" F64 Float64;
        "bfloat16_t" "bf16vec" BF16 BFloat16;
        "floate5m2_t" "fe5m2vec" E5M2 FloatE5M2;
        "floate4m3_t" "fe4m3vec" E4M3 FloatE4M3;
        "floate2m1_t" "fe2m1vec" E2M1 FloatE2M1;
        "floate3m2_t" "fe3m2vec" E3M2 FloatE3M2;
        "floate2m3_t" "fe2m3vec" E2M3 FloatE2M3;
        "floatue8m0_t" "fue8m0vec" UE8M0 FloatUE8M0;
        "floatmxint8_t" "fmxint8vec" MxInt8 FloatMxInt8;
    }
    matrices {
        "mat" F32 Core;
        "dmat" F64 Double;
        "f16mat" F16 Float16;
        "f32mat" F32 Float32;
        "f64mat" F64 Float64;
    }
    images {
        "sampler" Combined: "1D" D1 Desktop, "1DArray" D1 DesktopArraySamplers, "2D" D2 Core,
            "2DArray" D2 ArraySamplers, "3D" D3 Samplers3D,

            "Cube" Cube Core, "CubeArray" Cube CubeArrays, "2DRect" Rect Desktop, "Buffer" Buffer TextureBuffers,
            "2DMS" D2 Multisample, "2DMSArray" D2 MultisampleArrays;
        "texture" Texture: "1D" D1 Core, "1DArray" D1 Core, "2D" D2 Core, "2DArray" D2 Core, "3D" D3 Core,
            "Cube" Cube Core, "CubeArray" Cube Core, "2DRect" Rect Core, "Buffer" Buffer Core,
            "2DMS" D2 Core, "2DMSArray" D2 Core;
        "image" Storage: "1D" D1 DesktopImages, "1DArray" D1 DesktopImages, "2D" D2 Core, "2DArray" D2 Core, "3D" D3 Core,
            "Cube" Cube Core, "CubeArray" Cube CubeArrays, "2DRect" Rect DesktopImages, "Buffer" Buffer TextureBuffers,
            "2DMS" D2 DesktopImages, "2DMSArray" D2 DesktopImages;
        "subpassInput" Subpass: "" D2 Core, "MS" D2 Core;
        "attachmentEXT" Attachment: "" D2 TileImages;
    }
    shadows {
        "1DShadow" D1 Desktop, "1DArrayShadow" D1 DesktopArraySamplers, "2DShadow" D2 ShadowSamplers,
        "2DArrayShadow" D2 ArraySamplers, "CubeShadow" Cube CubeShadowSamplers,
        "CubeArrayShadow" Cube CubeArrays, "2DRectShadow" Rect Desktop,
    }
    wide_images {
        "1D" D1, "1DArray" D1, "2D" D2, "2DArray" D2, "3D" D3, "Cube" Cube, "CubeArray" Cube, "2DRect" Rect,
        "Buffer" Buffer, "2DMS" D2, "2DMSArray" D2,
    }
};
