//! The words that a name from the source must not be.

use super::Dialect;
use super::helpers::HELPERS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reserved {
    Keyword,
    /// The text may call it, so only a struct's member can have its name.
    Function,
}

const KEYWORDS: &str = "asm bool break case cast centroid class const continue default discard do double else enum \
    extern false float for goto half if in inline inout int interface long namespace noperspective out precise return \
    sample sampler shared short sizeof static struct switch template this true typedef uint uniform union unsigned using \
    void volatile while defined";

const GLSL_KEYWORDS: &str = "active atomic_uint attribute buffer coherent common demote external filter fixed flat highp \
    input invariant layout lowp mediump noinline output packed partition patch precision public readonly resource \
    restrict row_major smooth subroutine superp varying writeonly samplerShadow devicecoherent nonprivate \
    queuefamilycoherent workgroupcoherent subgroupcoherent shadercallcoherent nonuniformEXT pervertexEXT VULKAN LOCATION";

const HLSL_KEYWORDS: &str = "AppendStructuredBuffer BlendState Buffer ByteAddressBuffer CompileShader ComputeShader \
    ConstantBuffer ConsumeStructuredBuffer DepthStencilState DepthStencilView DomainShader GeometryShader HullShader \
    InputPatch LineStream NULL OutputPatch PixelShader PointStream RWBuffer RWByteAddressBuffer RWStructuredBuffer \
    RasterizerState RayDesc RayQuery RenderTargetView SamplerComparisonState SamplerState StructuredBuffer TextureBuffer \
    TriangleStream VertexShader asm_fragment auto catch cbuffer char column_major compile compile_fragment const_cast \
    delete dword dynamic_cast explicit export friend fxgroup globallycoherent groupshared indices line lineadj linear \
    matrix mutable new nointerpolation operator packoffset pass payload pixelfragment point primitives private protected \
    public register reinterpret_cast row_major sampler_state signed snorm stateblock stateblock_state static_cast string \
    tbuffer technique technique10 technique11 texture throw triangle triangleadj try typename unorm vector \
    vertexfragment vertices virtual let var func import module extension This is as no_diff each expand Texture pixelshader \
    vertexshader";

const FUNCTIONS: &str = "main abs acos all any asin atan ceil clamp cos cosh cross degrees determinant distance dot exp exp2 \
    faceforward floor fma frexp fwidth inverse isinf isnan ldexp length log log2 max min modf normalize pow radians \
    reflect refract round sign sin sinh smoothstep sqrt step tan tanh transpose trunc";

const GLSL_FUNCTIONS: &str = "acosh asinh atanh atomicAdd atomicAnd atomicCompSwap atomicCounter atomicExchange atomicMax \
    atomicMin atomicOr atomicXor barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse dFdx dFdxCoarse dFdxFine \
    dFdy dFdyCoarse dFdyFine EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive equal findLSB findMSB \
    floatBitsToInt floatBitsToUint fract ftransform fwidthCoarse fwidthFine greaterThan greaterThanEqual \
    groupMemoryBarrier imageAtomicAdd imageAtomicAnd imageAtomicCompSwap imageAtomicExchange imageAtomicMax \
    imageAtomicMin imageAtomicOr imageAtomicXor imageLoad imageSamples imageSize imageStore imulExtended intBitsToFloat \
    interpolateAtCentroid interpolateAtOffset interpolateAtSample inversesqrt lessThan lessThanEqual matrixCompMult \
    memoryBarrier memoryBarrierBuffer memoryBarrierImage memoryBarrierShared mix noise1 noise2 noise3 noise4 not notEqual \
    outerProduct packDouble2x32 packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 roundEven texelFetch \
    texelFetchOffset texture textureGather textureGatherOffset textureGatherOffsets textureGrad textureGradOffset \
    textureLod textureLodOffset textureOffset textureProj textureProjGrad textureProjGradOffset textureProjLod \
    textureProjLodOffset textureProjOffset textureQueryLevels textureQueryLod textureSamples textureSize uaddCarry \
    uintBitsToFloat umulExtended unpackDouble2x32 unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 \
    unpackUnorm4x8 usubBorrow subgroupAdd subgroupAll subgroupAnd subgroupAny subgroupBallot subgroupBarrier \
    subgroupElect subgroupMax subgroupMin subgroupMul subgroupOr subgroupShuffle subgroupXor pack16 pack32 pack64 unpack8 \
    unpack16 unpack32 subgroupAllEqual subgroupBallotBitCount subgroupBallotBitExtract \
    subgroupBallotExclusiveBitCount subgroupBallotFindLSB subgroupBallotFindMSB subgroupBallotInclusiveBitCount \
    subgroupBroadcast subgroupBroadcastFirst subgroupInverseBallot subgroupMemoryBarrier subgroupQuadBroadcast \
    subgroupQuadSwapDiagonal subgroupQuadSwapHorizontal subgroupQuadSwapVertical subgroupShuffleDown subgroupShuffleUp \
    subgroupShuffleXor helperInvocationEXT packFloat2x16 packUint2x16 packUint2x32 unpackFloat2x16 unpackUint2x16 \
    unpackUint2x32";

/// With the names in the code around an entry point.
const HLSL_FUNCTIONS: &str = "AllMemoryBarrier DeviceMemoryBarrier GroupMemoryBarrier InterlockedAdd InterlockedAnd \
    InterlockedCompareExchange InterlockedExchange InterlockedMax InterlockedMin InterlockedOr InterlockedXor \
    NonUniformResourceIndex abort and asdouble asfloat asfloat16 asint asint16 asuint asuint16 atan2 clip countbits ddx \
    ddx_coarse ddx_fine ddy ddy_coarse ddy_fine dst f16tof32 f32tof16 firstbithigh firstbitlow fmod frac isfinite lerp \
    lit log10 mad mul noise or printf rcp reversebits rsqrt saturate select sincos texture_size texture_levels \
    texture_samples cube_size cube_array_size buffer_size input output stream patch control_points stage_output patch_constants StageInput \
    StageOutput PatchConstants AllMemoryBarrierWithGroupSync DeviceMemoryBarrierWithGroupSync \
    GroupMemoryBarrierWithGroupSync IsHelperLane QuadReadAcrossDiagonal QuadReadAcrossX QuadReadAcrossY QuadReadLaneAt \
    WaveActiveAllEqual WaveActiveAllTrue WaveActiveAnyTrue WaveActiveBallot WaveActiveBitAnd WaveActiveBitOr \
    WaveActiveBitXor WaveActiveCountBits WaveActiveMax WaveActiveMin WaveActiveProduct WaveActiveSum WaveGetLaneCount \
    WaveGetLaneIndex WaveIsFirstLane WavePrefixCountBits WavePrefixProduct WavePrefixSum WaveReadLaneAt \
    WaveReadLaneFirst texture_size_unorm texture_size_snorm cube_size_unorm cube_size_snorm cube_array_size_unorm \
    cube_array_size_snorm";

/// A word that is one of these and then a digit or `Cube`, `Buffer` or the like names a type.
#[rustfmt::skip]
const GLSL_TYPE_STEMS: &[&str] = &[
    "vec", "ivec", "uvec", "bvec", "dvec", "hvec", "fvec", "mat", "dmat", "i8vec", "u8vec", "i16vec", "u16vec", "i32vec",
    "u32vec", "i64vec", "u64vec", "f16vec", "f32vec", "f64vec", "f16mat", "f32mat", "f64mat", "int", "uint", "float",
    "sampler", "isampler", "usampler", "image", "iimage", "uimage", "texture", "itexture", "utexture", "shadow",
];

const HLSL_TYPE_STEMS: &[&str] =
    &["bool", "int", "uint", "dword", "half", "float", "double", "min", "Texture", "RWTexture", "sampler", "texture"];

/// Over twice the number of words in a language, so that a search is short.
const SLOTS: usize = 1024;
const FREE: u32 = 0;

/// A hash table that the Rust compiler lays out. It keeps only the hashes, since a collision only costs a suffix.
pub(super) struct Words {
    slots: [(u32, Reserved); SLOTS],
    type_stems: &'static [&'static str],
}

/// FNV-1a, made odd so that it is never [`FREE`].
const fn hash(mut word: &[u8]) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    let mut hash = OFFSET_BASIS;
    while let [byte, rest @ ..] = word {
        hash = (hash ^ *byte as u32).wrapping_mul(PRIME);
        word = rest;
    }
    hash << 1 | 1
}

impl Words {
    const fn new(keywords: &str, functions: &str, type_stems: &'static [&'static str]) -> Words {
        let mut words = Words { slots: [(FREE, Reserved::Function); SLOTS], type_stems };
        let mut helpers = HELPERS;
        while let [helper, rest @ ..] = helpers {
            words.add(helper.name, Reserved::Function);
            helpers = rest;
        }
        words.add(FUNCTIONS, Reserved::Function);
        words.add(functions, Reserved::Function);
        words.add(KEYWORDS, Reserved::Keyword);
        words.add(keywords, Reserved::Keyword);
        words
    }

    /// Adds each word of `list`, or changes its kind.
    const fn add(&mut self, list: &str, kind: Reserved) {
        let (mut rest, mut len) = (list.as_bytes(), 0);
        while !rest.is_empty() {
            if len < rest.len() && rest[len] != b' ' {
                len += 1;
                continue;
            }
            let (word, after) = rest.split_at(len);
            let hash = hash(word);
            self.slots[self.slot_of(hash)] = (hash, kind);
            rest = after.trim_ascii_start();
            len = 0;
        }
    }

    /// The slot that has `hash`, or the free one where it belongs.
    const fn slot_of(&self, hash: u32) -> usize {
        let mut slot = (hash >> 1) as usize % SLOTS;
        while self.slots[slot].0 != FREE && self.slots[slot].0 != hash {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    pub fn of(dialect: Dialect) -> &'static Words {
        static GLSL: Words = Words::new(GLSL_KEYWORDS, GLSL_FUNCTIONS, GLSL_TYPE_STEMS);
        static HLSL: Words = Words::new(HLSL_KEYWORDS, HLSL_FUNCTIONS, HLSL_TYPE_STEMS);
        dialect.choose(&GLSL, &HLSL)
    }

    pub fn find(&self, name: &str) -> Option<Reserved> {
        let may_be_type = name.bytes().any(|byte| matches!(byte, b'1'..=b'8' | b'B' | b'C'));
        if may_be_type && self.type_stems.iter().filter_map(|stem| name.strip_prefix(stem)).any(is_type_ending) {
            return Some(Reserved::Keyword);
        }
        let (found, kind) = self.slots[self.slot_of(hash(name.as_bytes()))];
        (found != FREE).then_some(kind)
    }
}

fn is_type_ending(mut ending: &str) -> bool {
    const PARTS: &str = "1 2 3 4 6 8 0 x D _t Cube CUBE Buffer Rect MS Array Shadow Proj Lod float int uint";
    if !ending.starts_with(|first: char| first.is_ascii_digit() || first == 'B' || first == 'C') {
        return false;
    }
    while let Some(rest) = PARTS.split(' ').find_map(|part| ending.strip_prefix(part)) {
        ending = rest;
    }
    ending.is_empty()
}
