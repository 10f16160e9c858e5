//! The functions that only OpenGL's dialects have: mostly those that name their sampler's type, as `texture2D`.

use hir::{Dim, Intrinsic, ScalarType::*, Stages};
use spv::{Glsl, Op};

use super::images::{AT, FETCH, GRAD, LOD, OFFSET, PROJ, SAMPLE, SIZE};
use super::row::*;
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::{self, *};

/// `ftransform`, which the checker spells out.
pub(crate) const TRANSFORM: Intrinsic = core(Op::MatrixTimesVector);
/// The noise functions give zero (GLSL 4.60 §8.15).
pub(crate) const NOISE: Intrinsic = core(Op::ConstantNull);

const fn sampler(dim: Dim, arrayed: bool) -> Parameter {
    plain(Pattern::NamedSampler(dim, arrayed, false))
}

const fn shadow(sampler: Parameter) -> Parameter {
    let Pattern::NamedSampler(dim, arrayed, _) = sampler.pattern else { panic!("it takes a sampler") };
    plain(Pattern::NamedSampler(dim, arrayed, true))
}

const D1: Parameter = sampler(Dim::D1, false);
const D2: Parameter = sampler(Dim::D2, false);
const D3: Parameter = sampler(Dim::D3, false);
const CUBE: Parameter = sampler(Dim::Cube, false);
const RECT: Parameter = sampler(Dim::Rect, false);
const BUFFER: Parameter = sampler(Dim::Buffer, false);
const D1_ARRAY: Parameter = sampler(Dim::D1, true);
const D2_ARRAY: Parameter = sampler(Dim::D2, true);
const SINGLES: Domain = of(&[F32]).no_long_vectors();

const fn added_by(extensions: &[Extension]) -> Availability {
    needs(extensions).legacy(Legacy::OpenGl)
}

const EVERYWHERE: Availability = ALWAYS.legacy(Legacy::Deprecated);
const ON_DESKTOP: Availability = DESKTOP.legacy(Legacy::Deprecated);
const VOLUMES: Availability = ON_DESKTOP.or(&[OES_texture_3D]);
/// At first only a vertex shader could choose a level.
const LEVELS: Availability = since(130, NEVER)
    .or(&[ARB_shader_texture_lod, EXT_gpu_shader4])
    .legacy(Legacy::Deprecated)
    .only(Stages::VERTEX.complement());

functions! {
    EVERYWHERE => {
        texture2D(D2) -> T                                       => image(SAMPLE, &[AT]);
        texture2DProj(D2) -> T                                   => image(SAMPLE, &[AT, PROJ]);
        textureCube(CUBE) -> T                                   => image(SAMPLE, &[AT]);
    }
    VOLUMES => {
        texture3D(D3) -> T                                       => image(SAMPLE, &[AT]);
        texture3DProj(D3) -> T                                   => image(SAMPLE, &[AT, PROJ]);
    }
    ON_DESKTOP => {
        texture1D(D1) -> T                                       => image(SAMPLE, &[AT]);
        texture1DProj(D1) -> T                                   => image(SAMPLE, &[AT, PROJ]);
        shadow1D(shadow(D1)) -> VEC4                             => image(SAMPLE, &[AT]);
        shadow1DProj(shadow(D1)) -> VEC4                         => image(SAMPLE, &[AT, PROJ]);
        shadow2D(shadow(D2)) -> VEC4                             => image(SAMPLE, &[AT]);
        shadow2DProj(shadow(D2)) -> VEC4                         => image(SAMPLE, &[AT, PROJ]);
        texture2DRect(RECT) -> T                                 => image(SAMPLE, &[AT]);
        texture2DRectProj(RECT) -> T                             => image(SAMPLE, &[AT, PROJ]);
        shadow2DRect(shadow(RECT)) -> VEC4                       => image(SAMPLE, &[AT]);
        shadow2DRectProj(shadow(RECT)) -> VEC4                   => image(SAMPLE, &[AT, PROJ]);
    }
    EVERYWHERE.only(Stages::VERTEX) => {
        texture2DLod(D2) -> T                                    => image(SAMPLE, &[AT, LOD]);
        texture2DProjLod(D2) -> T                                => image(SAMPLE, &[AT, PROJ, LOD]);
        textureCubeLod(CUBE) -> T                                => image(SAMPLE, &[AT, LOD]);
    }
    VOLUMES.only(Stages::VERTEX) => {
        texture3DLod(D3) -> T                                    => image(SAMPLE, &[AT, LOD]);
        texture3DProjLod(D3) -> T                                => image(SAMPLE, &[AT, PROJ, LOD]);
    }
    ON_DESKTOP.only(Stages::VERTEX) => {
        texture1DLod(D1) -> T                                    => image(SAMPLE, &[AT, LOD]);
        texture1DProjLod(D1) -> T                                => image(SAMPLE, &[AT, PROJ, LOD]);
        shadow1DLod(shadow(D1)) -> VEC4                          => image(SAMPLE, &[AT, LOD]);
        shadow1DProjLod(shadow(D1)) -> VEC4                      => image(SAMPLE, &[AT, PROJ, LOD]);
        shadow2DLod(shadow(D2)) -> VEC4                          => image(SAMPLE, &[AT, LOD]);
        shadow2DProjLod(shadow(D2)) -> VEC4                      => image(SAMPLE, &[AT, PROJ, LOD]);
    }
    LEVELS => {
        texture1DLod(D1) -> T                                    => image(SAMPLE, &[AT, LOD]);
        texture1DProjLod(D1) -> T                                => image(SAMPLE, &[AT, PROJ, LOD]);
        texture2DLod(D2) -> T                                    => image(SAMPLE, &[AT, LOD]);
        texture2DProjLod(D2) -> T                                => image(SAMPLE, &[AT, PROJ, LOD]);
        texture3DLod(D3) -> T                                    => image(SAMPLE, &[AT, LOD]);
        texture3DProjLod(D3) -> T                                => image(SAMPLE, &[AT, PROJ, LOD]);
        textureCubeLod(CUBE) -> T                                => image(SAMPLE, &[AT, LOD]);
        shadow1DLod(shadow(D1)) -> VEC4                          => image(SAMPLE, &[AT, LOD]);
        shadow1DProjLod(shadow(D1)) -> VEC4                      => image(SAMPLE, &[AT, PROJ, LOD]);
        shadow2DLod(shadow(D2)) -> VEC4                          => image(SAMPLE, &[AT, LOD]);
        shadow2DProjLod(shadow(D2)) -> VEC4                      => image(SAMPLE, &[AT, PROJ, LOD]);
    }
    added_by(&[ARB_shader_texture_lod]).from(0, NEVER) => {
        texture1DGradARB(D1) -> T                                => image(SAMPLE, &[AT, GRAD]);
        texture1DProjGradARB(D1) -> T                            => image(SAMPLE, &[AT, PROJ, GRAD]);
        texture2DGradARB(D2) -> T                                => image(SAMPLE, &[AT, GRAD]);
        texture2DProjGradARB(D2) -> T                            => image(SAMPLE, &[AT, PROJ, GRAD]);
        texture3DGradARB(D3) -> T                                => image(SAMPLE, &[AT, GRAD]);
        texture3DProjGradARB(D3) -> T                            => image(SAMPLE, &[AT, PROJ, GRAD]);
        textureCubeGradARB(CUBE) -> T                            => image(SAMPLE, &[AT, GRAD]);
        texture2DRectGradARB(RECT) -> T                          => image(SAMPLE, &[AT, GRAD]);
        texture2DRectProjGradARB(RECT) -> T                      => image(SAMPLE, &[AT, PROJ, GRAD]);
        shadow1DGradARB(shadow(D1)) -> VEC4                      => image(SAMPLE, &[AT, GRAD]);
        shadow1DProjGradARB(shadow(D1)) -> VEC4                  => image(SAMPLE, &[AT, PROJ, GRAD]);
        shadow2DGradARB(shadow(D2)) -> VEC4                      => image(SAMPLE, &[AT, GRAD]);
        shadow2DProjGradARB(shadow(D2)) -> VEC4                  => image(SAMPLE, &[AT, PROJ, GRAD]);
        shadow2DRectGradARB(shadow(RECT)) -> VEC4                => image(SAMPLE, &[AT, GRAD]);
        shadow2DRectProjGradARB(shadow(RECT)) -> VEC4            => image(SAMPLE, &[AT, PROJ, GRAD]);
    }
    added_by(&[EXT_shader_texture_lod]).from(NEVER, 0) => {
        texture2DLodEXT(D2) -> T                                 => image(SAMPLE, &[AT, LOD]);
        texture2DProjLodEXT(D2) -> T                             => image(SAMPLE, &[AT, PROJ, LOD]);
        texture2DGradEXT(D2) -> T                                => image(SAMPLE, &[AT, GRAD]);
        texture2DProjGradEXT(D2) -> T                            => image(SAMPLE, &[AT, PROJ, GRAD]);
        textureCubeLodEXT(CUBE) -> T                             => image(SAMPLE, &[AT, LOD]);
        textureCubeGradEXT(CUBE) -> T                            => image(SAMPLE, &[AT, GRAD]);
    }
    added_by(&[EXT_shadow_samplers]).from(NEVER, 0) => {
        shadow2DEXT(shadow(D2)) -> T                             => image(SAMPLE, &[AT]);
        shadow2DProjEXT(shadow(D2)) -> T                         => image(SAMPLE, &[AT, PROJ]);
    }
    added_by(&[EXT_texture_array, EXT_gpu_shader4]).from(0, NEVER) => {
        texture1DArray(D1_ARRAY) -> T                            => image(SAMPLE, &[AT]);
        texture1DArrayLod(D1_ARRAY) -> T                         => image(SAMPLE, &[AT, LOD]);
        texture2DArray(D2_ARRAY) -> T                            => image(SAMPLE, &[AT]);
        texture2DArrayLod(D2_ARRAY) -> T                         => image(SAMPLE, &[AT, LOD]);
        shadow1DArray(shadow(D1_ARRAY)) -> VEC4                  => image(SAMPLE, &[AT]);
        shadow1DArrayLod(shadow(D1_ARRAY)) -> VEC4               => image(SAMPLE, &[AT, LOD]);
        shadow2DArray(shadow(D2_ARRAY)) -> VEC4                  => image(SAMPLE, &[AT]);
    }
    added_by(&[EXT_gpu_shader4]).from(0, NEVER) => {
        shadowCube(shadow(CUBE)) -> VEC4                         => image(SAMPLE, &[AT]);
        shadowCubeGrad(shadow(CUBE)) -> VEC4                     => image(SAMPLE, &[AT, GRAD]);
        texture1DOffset(D1) -> T                                 => image(SAMPLE, &[AT, OFFSET]);
        texture1DProjOffset(D1) -> T                             => image(SAMPLE, &[AT, PROJ, OFFSET]);
        texture1DLodOffset(D1) -> T                              => image(SAMPLE, &[AT, LOD, OFFSET]);
        texture1DProjLodOffset(D1) -> T                          => image(SAMPLE, &[AT, PROJ, LOD, OFFSET]);
        texture1DGrad(D1) -> T                                   => image(SAMPLE, &[AT, GRAD]);
        texture1DProjGrad(D1) -> T                               => image(SAMPLE, &[AT, PROJ, GRAD]);
        texture1DGradOffset(D1) -> T                             => image(SAMPLE, &[AT, GRAD, OFFSET]);
        texture1DProjGradOffset(D1) -> T                         => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        texture2DOffset(D2) -> T                                 => image(SAMPLE, &[AT, OFFSET]);
        texture2DProjOffset(D2) -> T                             => image(SAMPLE, &[AT, PROJ, OFFSET]);
        texture2DLodOffset(D2) -> T                              => image(SAMPLE, &[AT, LOD, OFFSET]);
        texture2DProjLodOffset(D2) -> T                          => image(SAMPLE, &[AT, PROJ, LOD, OFFSET]);
        texture2DGrad(D2) -> T                                   => image(SAMPLE, &[AT, GRAD]);
        texture2DProjGrad(D2) -> T                               => image(SAMPLE, &[AT, PROJ, GRAD]);
        texture2DGradOffset(D2) -> T                             => image(SAMPLE, &[AT, GRAD, OFFSET]);
        texture2DProjGradOffset(D2) -> T                         => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        texture3DOffset(D3) -> T                                 => image(SAMPLE, &[AT, OFFSET]);
        texture3DProjOffset(D3) -> T                             => image(SAMPLE, &[AT, PROJ, OFFSET]);
        texture3DLodOffset(D3) -> T                              => image(SAMPLE, &[AT, LOD, OFFSET]);
        texture3DProjLodOffset(D3) -> T                          => image(SAMPLE, &[AT, PROJ, LOD, OFFSET]);
        texture3DGrad(D3) -> T                                   => image(SAMPLE, &[AT, GRAD]);
        texture3DProjGrad(D3) -> T                               => image(SAMPLE, &[AT, PROJ, GRAD]);
        texture3DGradOffset(D3) -> T                             => image(SAMPLE, &[AT, GRAD, OFFSET]);
        texture3DProjGradOffset(D3) -> T                         => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        textureCubeGrad(CUBE) -> T                               => image(SAMPLE, &[AT, GRAD]);
        texture2DRectOffset(RECT) -> T                           => image(SAMPLE, &[AT, OFFSET]);
        texture2DRectProjOffset(RECT) -> T                       => image(SAMPLE, &[AT, PROJ, OFFSET]);
        texture2DRectGrad(RECT) -> T                             => image(SAMPLE, &[AT, GRAD]);
        texture2DRectProjGrad(RECT) -> T                         => image(SAMPLE, &[AT, PROJ, GRAD]);
        texture2DRectGradOffset(RECT) -> T                       => image(SAMPLE, &[AT, GRAD, OFFSET]);
        texture2DRectProjGradOffset(RECT) -> T                   => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        texture1DArrayOffset(D1_ARRAY) -> T                      => image(SAMPLE, &[AT, OFFSET]);
        texture1DArrayLodOffset(D1_ARRAY) -> T                   => image(SAMPLE, &[AT, LOD, OFFSET]);
        texture1DArrayGrad(D1_ARRAY) -> T                        => image(SAMPLE, &[AT, GRAD]);
        texture1DArrayGradOffset(D1_ARRAY) -> T                  => image(SAMPLE, &[AT, GRAD, OFFSET]);
        texture2DArrayOffset(D2_ARRAY) -> T                      => image(SAMPLE, &[AT, OFFSET]);
        texture2DArrayLodOffset(D2_ARRAY) -> T                   => image(SAMPLE, &[AT, LOD, OFFSET]);
        texture2DArrayGrad(D2_ARRAY) -> T                        => image(SAMPLE, &[AT, GRAD]);
        texture2DArrayGradOffset(D2_ARRAY) -> T                  => image(SAMPLE, &[AT, GRAD, OFFSET]);
        shadow1DOffset(shadow(D1)) -> VEC4                       => image(SAMPLE, &[AT, OFFSET]);
        shadow1DProjOffset(shadow(D1)) -> VEC4                   => image(SAMPLE, &[AT, PROJ, OFFSET]);
        shadow1DLodOffset(shadow(D1)) -> VEC4                    => image(SAMPLE, &[AT, LOD, OFFSET]);
        shadow1DProjLodOffset(shadow(D1)) -> VEC4                => image(SAMPLE, &[AT, PROJ, LOD, OFFSET]);
        shadow1DGrad(shadow(D1)) -> VEC4                         => image(SAMPLE, &[AT, GRAD]);
        shadow1DProjGrad(shadow(D1)) -> VEC4                     => image(SAMPLE, &[AT, PROJ, GRAD]);
        shadow1DGradOffset(shadow(D1)) -> VEC4                   => image(SAMPLE, &[AT, GRAD, OFFSET]);
        shadow1DProjGradOffset(shadow(D1)) -> VEC4               => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        shadow2DOffset(shadow(D2)) -> VEC4                       => image(SAMPLE, &[AT, OFFSET]);
        shadow2DProjOffset(shadow(D2)) -> VEC4                   => image(SAMPLE, &[AT, PROJ, OFFSET]);
        shadow2DLodOffset(shadow(D2)) -> VEC4                    => image(SAMPLE, &[AT, LOD, OFFSET]);
        shadow2DProjLodOffset(shadow(D2)) -> VEC4                => image(SAMPLE, &[AT, PROJ, LOD, OFFSET]);
        shadow2DGrad(shadow(D2)) -> VEC4                         => image(SAMPLE, &[AT, GRAD]);
        shadow2DProjGrad(shadow(D2)) -> VEC4                     => image(SAMPLE, &[AT, PROJ, GRAD]);
        shadow2DGradOffset(shadow(D2)) -> VEC4                   => image(SAMPLE, &[AT, GRAD, OFFSET]);
        shadow2DProjGradOffset(shadow(D2)) -> VEC4               => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        shadow2DRectOffset(shadow(RECT)) -> VEC4                 => image(SAMPLE, &[AT, OFFSET]);
        shadow2DRectProjOffset(shadow(RECT)) -> VEC4             => image(SAMPLE, &[AT, PROJ, OFFSET]);
        shadow2DRectGrad(shadow(RECT)) -> VEC4                   => image(SAMPLE, &[AT, GRAD]);
        shadow2DRectProjGrad(shadow(RECT)) -> VEC4               => image(SAMPLE, &[AT, PROJ, GRAD]);
        shadow2DRectGradOffset(shadow(RECT)) -> VEC4             => image(SAMPLE, &[AT, GRAD, OFFSET]);
        shadow2DRectProjGradOffset(shadow(RECT)) -> VEC4         => image(SAMPLE, &[AT, PROJ, GRAD, OFFSET]);
        shadow1DArrayOffset(shadow(D1_ARRAY)) -> VEC4            => image(SAMPLE, &[AT, OFFSET]);
        shadow1DArrayLodOffset(shadow(D1_ARRAY)) -> VEC4         => image(SAMPLE, &[AT, LOD, OFFSET]);
        shadow1DArrayGrad(shadow(D1_ARRAY)) -> VEC4              => image(SAMPLE, &[AT, GRAD]);
        shadow1DArrayGradOffset(shadow(D1_ARRAY)) -> VEC4        => image(SAMPLE, &[AT, GRAD, OFFSET]);
        shadow2DArrayOffset(shadow(D2_ARRAY)) -> VEC4            => image(SAMPLE, &[AT, OFFSET]);
        shadow2DArrayGrad(shadow(D2_ARRAY)) -> VEC4              => image(SAMPLE, &[AT, GRAD]);
        shadow2DArrayGradOffset(shadow(D2_ARRAY)) -> VEC4        => image(SAMPLE, &[AT, GRAD, OFFSET]);
        texelFetch1D(D1) -> T                                    => image(FETCH, &[AT]);
        texelFetch1DOffset(D1) -> T                              => image(FETCH, &[AT, OFFSET]);
        texelFetch2D(D2) -> T                                    => image(FETCH, &[AT]);
        texelFetch2DOffset(D2) -> T                              => image(FETCH, &[AT, OFFSET]);
        texelFetch3D(D3) -> T                                    => image(FETCH, &[AT]);
        texelFetch3DOffset(D3) -> T                              => image(FETCH, &[AT, OFFSET]);
        texelFetch2DRect(RECT) -> T                              => image(FETCH, &[AT]);
        texelFetch2DRectOffset(RECT) -> T                        => image(FETCH, &[AT, OFFSET]);
        texelFetch1DArray(D1_ARRAY) -> T                         => image(FETCH, &[AT]);
        texelFetch1DArrayOffset(D1_ARRAY) -> T                   => image(FETCH, &[AT, OFFSET]);
        texelFetch2DArray(D2_ARRAY) -> T                         => image(FETCH, &[AT]);
        texelFetch2DArrayOffset(D2_ARRAY) -> T                   => image(FETCH, &[AT, OFFSET]);
        texelFetchBuffer(BUFFER) -> T                            => image(FETCH, &[AT]);
        textureSize1D(D1) -> SIZE                                => image(Op::ImageQuerySizeLod, &[]);
        textureSize2D(D2) -> SIZE                                => image(Op::ImageQuerySizeLod, &[]);
        textureSize3D(D3) -> SIZE                                => image(Op::ImageQuerySizeLod, &[]);
        textureSizeCube(CUBE) -> SIZE                            => image(Op::ImageQuerySizeLod, &[]);
        textureSize2DRect(RECT) -> SIZE                          => image(Op::ImageQuerySizeLod, &[]);
        textureSize1DArray(D1_ARRAY) -> SIZE                     => image(Op::ImageQuerySizeLod, &[]);
        textureSize2DArray(D2_ARRAY) -> SIZE                     => image(Op::ImageQuerySizeLod, &[]);
        textureSizeBuffer(BUFFER) -> SIZE                        => image(Op::ImageQuerySizeLod, &[]);
        truncate(T) -> T where SINGLES                           => glsl(Glsl::Trunc);
    }
    DESKTOP.legacy(Legacy::OpenGl) => {
        noise1(T) -> FLOAT where SINGLES                         => NOISE;
        noise2(T) -> VEC2 where SINGLES                          => NOISE;
        noise3(T) -> VEC3 where SINGLES                          => NOISE;
        noise4(T) -> VEC4 where SINGLES                          => NOISE;
    }
    COMPATIBILITY.only(Stages::VERTEX) => {
        ftransform() -> VEC4                                     => TRANSFORM;
    }
}
