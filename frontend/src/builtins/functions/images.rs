//! The functions on textures and images.
//!
//! A row lists the image and the arguments that follow the [`ImageArguments`]. The types of those, and the images that
//! a function applies to, are worked out in [`super::image_signature`].

use hir::{Dim, ImageArguments, ImageClass, ScalarType::*, Stages};
use spv::Op;

use super::row::*;
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;

const SAMPLER: Parameter = plain(Pattern::Image(ImageClass::Combined, ImageClass::Combined));
const TEXTURE: Parameter = plain(Pattern::Image(ImageClass::Combined, ImageClass::Texture));
const IMAGE: Parameter = plain(Pattern::Image(ImageClass::Storage, ImageClass::Storage));
const SUBPASS: Parameter = plain(Pattern::Image(ImageClass::Subpass, ImageClass::Subpass));
const ATTACHMENT: Parameter = plain(Pattern::Image(ImageClass::Attachment, ImageClass::Attachment));
const SAMPLER_2D: Parameter = plain(Pattern::Sampler(Dim::D2, false));
pub(super) const SIZE: Parameter = plain(Pattern::ImageSize);
const F16VEC2: Parameter = vector(F16, 2);
const F16VEC4: Parameter = vector(F16, 4);

const ATOMIC: Domain = INTEGERS.or(of(&[F32]));

pub(super) const SAMPLE: Op = Op::ImageSampleImplicitLod;
pub(super) const FETCH: Op = Op::ImageFetch;
const GATHER: Op = Op::ImageGather;
const READ: Op = Op::ImageRead;
const FOOTPRINT: Op = Op::ImageSampleFootprintNV;

pub(super) const AT: ImageArguments = ImageArguments::COORDINATE;
pub(super) const PROJ: ImageArguments = ImageArguments::PROJECTIVE;
pub(super) const LOD: ImageArguments = ImageArguments::LOD;
pub(super) const GRAD: ImageArguments = ImageArguments::GRADIENTS;
pub(super) const OFFSET: ImageArguments = ImageArguments::OFFSET;
const OFFSETS: ImageArguments = ImageArguments::OFFSETS;
const CLAMP: ImageArguments = ImageArguments::MIN_LOD;
const GRANULARITY: ImageArguments = ImageArguments::GRANULARITY;
const OUT: ImageArguments = ImageArguments::OUTPUT;

functions! {
    SINCE_130 => {
        texture(SAMPLER) -> T                           => image(SAMPLE, &[AT]);
        textureLod(SAMPLER) -> T                        => image(SAMPLE, &[AT, LOD]);
        textureGrad(SAMPLER) -> T                       => image(SAMPLE, &[AT, GRAD]);
        textureOffset(SAMPLER) -> T                     => image(SAMPLE, &[AT, OFFSET]);
        textureLodOffset(SAMPLER) -> T                  => image(SAMPLE, &[AT, LOD, OFFSET]);
        textureGradOffset(SAMPLER) -> T                 => image(SAMPLE, &[AT, GRAD, OFFSET]);
        textureProj(SAMPLER) -> T                       => image(SAMPLE, &[AT, PROJ]);
        textureProjLod(SAMPLER) -> T                    => image(SAMPLE, &[AT, PROJ, LOD]);
        textureProjGrad(SAMPLER) -> T                   => image(SAMPLE, &[AT, PROJ, GRAD]);
        textureProjOffset(SAMPLER) -> T                 => image(SAMPLE, &[AT, PROJ, OFFSET]);
        textureProjLodOffset(SAMPLER) -> T              => image(SAMPLE, &[AT, PROJ, LOD, OFFSET]);
        textureProjGradOffset(SAMPLER) -> T             => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        texelFetch(TEXTURE) -> T                        => image(FETCH, &[AT]);
        texelFetchOffset(TEXTURE) -> T                  => image(FETCH, &[AT, OFFSET]);
        textureSize(TEXTURE) -> SIZE                    => image(Op::ImageQuerySizeLod, &[]);
    }
    since(130, 310) => {
        imageLoad(IMAGE) -> T                           => image(READ, &[AT]);
        imageStore(IMAGE, T)                            => image(Op::ImageWrite, &[AT]);
    }
    since(400, 310).or(&[ARB_texture_gather, ARB_gpu_shader5, NV_gpu_shader5]) => {
        textureGather(SAMPLER) -> T                     => image(GATHER, &[AT]);
        textureGatherOffset(SAMPLER) -> T               => image(GATHER, &[AT, OFFSET]);
    }
    since(400, 320).or(&[ARB_gpu_shader5, NV_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5]) => {
        textureGatherOffsets(SAMPLER) -> T              => image(GATHER, &[AT, OFFSETS]);
    }
    since(150, NEVER).only(Stages::FRAGMENT) => {
        textureQueryLod(SAMPLER) -> VEC2                => image(Op::ImageQueryLod, &[AT]);
    }
    since(400, NEVER).or(&[ARB_texture_query_lod]).from(150, NEVER).only(Stages::FRAGMENT) => {
        textureQueryLOD(SAMPLER) -> VEC2                => image(Op::ImageQueryLod, &[AT]);
    }
    WORKGROUP_DERIVATIVES => {
        textureQueryLod(SAMPLER) -> VEC2                => image(Op::ImageQueryLod, &[AT]);
        textureQueryLOD(SAMPLER) -> VEC2                => image(Op::ImageQueryLod, &[AT]);
    }
    since(430, NEVER).or(&[ARB_texture_query_levels]) => {
        textureQueryLevels(TEXTURE) -> INT              => image(Op::ImageQueryLevels, &[]);
    }
    since(430, 310).or(&[ARB_shader_image_size]).from(420, 0) => {
        imageSize(IMAGE) -> SIZE                        => image(Op::ImageQuerySize, &[]);
    }
    since(450, NEVER).or(&[ARB_shader_texture_image_samples]).from(430, NEVER) => {
        textureSamples(TEXTURE) -> INT                  => image(Op::ImageQuerySamples, &[]);
        imageSamples(IMAGE) -> INT                      => image(Op::ImageQuerySamples, &[]);
    }
    ALWAYS.only(Stages::FRAGMENT) => {
        subpassLoad(SUBPASS) -> T                       => image(READ, &[]);
    }

    since(0, 320).or(&[OES_shader_image_atomic]) => {
        imageAtomicAdd(IMAGE, S, optional(SCOPE), SEMANTICS, SEMANTICS) -> S
            where ATOMIC => image(Op::AtomicFAddEXT, &[AT]);
        imageAtomicMin(IMAGE, S, optional(SCOPE), SEMANTICS, SEMANTICS) -> S
            where ATOMIC => image(Op::AtomicFMinEXT, &[AT]);
        imageAtomicMax(IMAGE, S, optional(SCOPE), SEMANTICS, SEMANTICS) -> S
            where ATOMIC => image(Op::AtomicFMaxEXT, &[AT]);
        imageAtomicExchange(IMAGE, S, optional(SCOPE), SEMANTICS, SEMANTICS) -> S
            where ATOMIC => image(Op::AtomicExchange, &[AT]);
        imageAtomicAnd(IMAGE, S, optional(SCOPE), SEMANTICS, SEMANTICS) -> S
            where INTEGERS => image(Op::AtomicAnd, &[AT]);
        imageAtomicOr(IMAGE, S, optional(SCOPE), SEMANTICS, SEMANTICS) -> S
            where INTEGERS => image(Op::AtomicOr, &[AT]);
        imageAtomicXor(IMAGE, S, optional(SCOPE), SEMANTICS, SEMANTICS) -> S
            where INTEGERS => image(Op::AtomicXor, &[AT]);
        imageAtomicCompSwap(IMAGE, S, S, optional(SCOPE), SEMANTICS, SEMANTICS, SEMANTICS, SEMANTICS) -> S
            where INTEGERS => image(Op::AtomicCompareExchange, &[AT]);
    }
    needs(&[KHR_memory_scope_semantics]) => {
        imageAtomicLoad(IMAGE, SCOPE, SEMANTICS, SEMANTICS) -> S where ATOMIC => image(Op::AtomicLoad, &[AT]);
        imageAtomicStore(IMAGE, S, SCOPE, SEMANTICS, SEMANTICS) where ATOMIC => image(Op::AtomicStore, &[AT]);
    }
    needs(&[NV_shader_atomic_fp16_vector]).from(430, NEVER) => {
        imageAtomicAdd(IMAGE, F16VEC2) -> F16VEC2       where FLOATS => image(Op::AtomicFAddEXT, &[AT]);
        imageAtomicAdd(IMAGE, F16VEC4) -> F16VEC4       where FLOATS => image(Op::AtomicFAddEXT, &[AT]);
        imageAtomicMin(IMAGE, F16VEC2) -> F16VEC2       where FLOATS => image(Op::AtomicFMinEXT, &[AT]);
        imageAtomicMin(IMAGE, F16VEC4) -> F16VEC4       where FLOATS => image(Op::AtomicFMinEXT, &[AT]);
        imageAtomicMax(IMAGE, F16VEC2) -> F16VEC2       where FLOATS => image(Op::AtomicFMaxEXT, &[AT]);
        imageAtomicMax(IMAGE, F16VEC4) -> F16VEC4       where FLOATS => image(Op::AtomicFMaxEXT, &[AT]);
        imageAtomicExchange(IMAGE, F16VEC2) -> F16VEC2  where FLOATS => image(Op::AtomicExchange, &[AT]);
        imageAtomicExchange(IMAGE, F16VEC4) -> F16VEC4  where FLOATS => image(Op::AtomicExchange, &[AT]);
    }

    since(450, NEVER) => {
        sparseTexelsResidentARB(INT) -> BOOL            => core(Op::ImageSparseTexelsResident);
    }
    needs(&[ARB_sparse_texture2]).from(450, NEVER) => {
        sparseTextureARB(SAMPLER) -> INT                => image(SAMPLE, &[AT, OUT]);
        sparseTextureLodARB(SAMPLER) -> INT             => image(SAMPLE, &[AT, LOD, OUT]);
        sparseTextureGradARB(SAMPLER) -> INT            => image(SAMPLE, &[AT, GRAD, OUT]);
        sparseTextureOffsetARB(SAMPLER) -> INT          => image(SAMPLE, &[AT, OFFSET, OUT]);
        sparseTextureLodOffsetARB(SAMPLER) -> INT       => image(SAMPLE, &[AT, LOD, OFFSET, OUT]);
        sparseTextureGradOffsetARB(SAMPLER) -> INT      => image(SAMPLE, &[AT, GRAD, OFFSET, OUT]);
        sparseTexelFetchARB(TEXTURE) -> INT             => image(FETCH, &[AT, OUT]);
        sparseTexelFetchOffsetARB(TEXTURE) -> INT       => image(FETCH, &[AT, OFFSET, OUT]);
        sparseTextureGatherARB(SAMPLER) -> INT          => image(GATHER, &[AT, OUT]);
        sparseTextureGatherOffsetARB(SAMPLER) -> INT    => image(GATHER, &[AT, OFFSET, OUT]);
        sparseTextureGatherOffsetsARB(SAMPLER) -> INT   => image(GATHER, &[AT, OFFSETS, OUT]);
        sparseImageLoadARB(IMAGE) -> INT                => image(READ, &[AT, OUT]);
    }
    needs(&[ARB_sparse_texture_clamp]).from(450, NEVER) => {
        textureClampARB(SAMPLER) -> T                   => image(SAMPLE, &[AT, CLAMP]);
        textureOffsetClampARB(SAMPLER) -> T             => image(SAMPLE, &[AT, OFFSET, CLAMP]);
        textureGradClampARB(SAMPLER) -> T               => image(SAMPLE, &[AT, GRAD, CLAMP]);
        textureGradOffsetClampARB(SAMPLER) -> T         => image(SAMPLE, &[AT, GRAD, OFFSET, CLAMP]);
        sparseTextureClampARB(SAMPLER) -> INT           => image(SAMPLE, &[AT, CLAMP, OUT]);
        sparseTextureOffsetClampARB(SAMPLER) -> INT     => image(SAMPLE, &[AT, OFFSET, CLAMP, OUT]);
        sparseTextureGradClampARB(SAMPLER) -> INT       => image(SAMPLE, &[AT, GRAD, CLAMP, OUT]);
        sparseTextureGradOffsetClampARB(SAMPLER) -> INT => image(SAMPLE, &[AT, GRAD, OFFSET, CLAMP, OUT]);
    }
    needs(&[EXT_shader_tile_image]).only(Stages::FRAGMENT) => {
        colorAttachmentReadEXT(ATTACHMENT, optional(INT)) -> T => image(Op::ColorAttachmentReadEXT, &[]);
        depthAttachmentReadEXT(optional(INT)) -> FLOAT  => core(Op::DepthAttachmentReadEXT);
        stencilAttachmentReadEXT(optional(INT)) -> UINT => core(Op::StencilAttachmentReadEXT);
    }

    needs(&[AMD_texture_gather_bias_lod]).from(450, NEVER) => {
        textureGatherLodAMD(SAMPLER) -> T               => image(GATHER, &[AT, LOD]);
        textureGatherLodOffsetAMD(SAMPLER) -> T         => image(GATHER, &[AT, LOD, OFFSET]);
        textureGatherLodOffsetsAMD(SAMPLER) -> T        => image(GATHER, &[AT, LOD, OFFSETS]);
        sparseTextureGatherLodAMD(SAMPLER) -> INT       => image(GATHER, &[AT, LOD, OUT]);
        sparseTextureGatherLodOffsetAMD(SAMPLER) -> INT => image(GATHER, &[AT, LOD, OFFSET, OUT]);
        sparseTextureGatherLodOffsetsAMD(SAMPLER) -> INT => image(GATHER, &[AT, LOD, OFFSETS, OUT]);
    }
    needs(&[AMD_shader_image_load_store_lod]).from(450, NEVER) => {
        imageLoadLodAMD(IMAGE) -> T                     => image(READ, &[AT, LOD]);
        sparseImageLoadLodAMD(IMAGE) -> INT             => image(READ, &[AT, LOD, OUT]);
        imageStoreLodAMD(IMAGE, T)                      => image(Op::ImageWrite, &[AT, LOD]);
    }
    needs(&[AMD_shader_fragment_mask]).from(450, NEVER) => {
        fragmentMaskFetchAMD(SAMPLER) -> UINT           => image(Op::FragmentMaskFetchAMD, &[AT]);
        fragmentFetchAMD(SAMPLER, UINT) -> T            => image(Op::FragmentFetchAMD, &[AT]);
        fragmentMaskFetchAMD(SUBPASS) -> UINT           => image(Op::FragmentMaskFetchAMD, &[]);
        fragmentFetchAMD(SUBPASS, UINT) -> T            => image(Op::FragmentFetchAMD, &[]);
    }
    needs(&[NV_shader_texture_footprint]).from(450, 320) => {
        textureFootprintNV(SAMPLER) -> BOOL             where of(&[F32]) => image(FOOTPRINT, &[AT, GRANULARITY, OUT]);
        textureFootprintClampNV(SAMPLER) -> BOOL
            where of(&[F32]) => image(FOOTPRINT, &[AT, CLAMP, GRANULARITY, OUT]);
        textureFootprintLodNV(SAMPLER) -> BOOL
            where of(&[F32]) => image(FOOTPRINT, &[AT, LOD, GRANULARITY, OUT]);
        textureFootprintGradNV(SAMPLER) -> BOOL
            where of(&[F32]) => image(FOOTPRINT, &[AT, GRAD, GRANULARITY, OUT]);
        textureFootprintGradClampNV(SAMPLER) -> BOOL
            where of(&[F32]) => image(FOOTPRINT, &[AT, GRAD, CLAMP, GRANULARITY, OUT]);
    }
    needs(&[QCOM_image_processing]) => {
        textureWeightedQCOM(SAMPLER_2D, VEC2, plain(Pattern::Sampler(Dim::D1, true))) -> VEC4
            => core(Op::ImageSampleWeightedQCOM);
        textureWeightedQCOM(SAMPLER_2D, VEC2, plain(Pattern::Sampler(Dim::D2, true))) -> VEC4
            => core(Op::ImageSampleWeightedQCOM);
        textureBoxFilterQCOM(SAMPLER_2D, VEC2, VEC2) -> VEC4 => core(Op::ImageBoxFilterQCOM);
        textureBlockMatchSADQCOM(SAMPLER_2D, UVEC2, SAMPLER_2D, UVEC2, UVEC2) -> VEC4
            => core(Op::ImageBlockMatchSADQCOM);
        textureBlockMatchSSDQCOM(SAMPLER_2D, UVEC2, SAMPLER_2D, UVEC2, UVEC2) -> VEC4
            => core(Op::ImageBlockMatchSSDQCOM);
    }
    needs(&[QCOM_image_processing2]) => {
        textureBlockMatchWindowSADQCOM(SAMPLER_2D, UVEC2, SAMPLER_2D, UVEC2, UVEC2) -> VEC4
            => core(Op::ImageBlockMatchWindowSADQCOM);
        textureBlockMatchWindowSSDQCOM(SAMPLER_2D, UVEC2, SAMPLER_2D, UVEC2, UVEC2) -> VEC4
            => core(Op::ImageBlockMatchWindowSSDQCOM);
        textureBlockMatchGatherSADQCOM(SAMPLER_2D, UVEC2, SAMPLER_2D, UVEC2, UVEC2) -> VEC4
            => core(Op::ImageBlockMatchGatherSADQCOM);
        textureBlockMatchGatherSSDQCOM(SAMPLER_2D, UVEC2, SAMPLER_2D, UVEC2, UVEC2) -> VEC4
            => core(Op::ImageBlockMatchGatherSSDQCOM);
    }
    needs(&[QCOM_image_processing3]) => {
        textureGather4x1QCOM(SAMPLER, implied(0)) -> T  => image(Op::ImageGatherQCOM, &[AT]);
        textureGatherDQCOM(SAMPLER, implied(1)) -> T    => image(Op::ImageGatherQCOM, &[AT]);
        textureGatherH2QCOM(SAMPLER, implied(2)) -> T   => image(Op::ImageGatherQCOM, &[AT]);
        textureGatherV2QCOM(SAMPLER, implied(3)) -> T   => image(Op::ImageGatherQCOM, &[AT]);
        textureGather4x1OffsetQCOM(SAMPLER, implied(0)) -> T => image(Op::ImageGatherQCOM, &[AT, OFFSET]);
        textureGatherDOffsetQCOM(SAMPLER, implied(1)) -> T => image(Op::ImageGatherQCOM, &[AT, OFFSET]);
        textureGatherH2OffsetQCOM(SAMPLER, implied(2)) -> T => image(Op::ImageGatherQCOM, &[AT, OFFSET]);
        textureGatherV2OffsetQCOM(SAMPLER, implied(3)) -> T => image(Op::ImageGatherQCOM, &[AT, OFFSET]);
    }
}
