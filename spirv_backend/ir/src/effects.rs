//! What an instruction does besides computing a value from its operands.

use spv::{AmdGcn, Glsl, Op};

use crate::{Function, Globals, Value};

bitflags::bitflags! {
    /// An instruction with none of these may be removed, shared with an equal one, and run anywhere that its operands
    /// are available.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        /// It may only run where the program runs it, since some operands make its behaviour undefined.
        const GUARDED = 1;
        /// It takes a derivative, so it must not move into control flow.
        const DERIVATIVE = 1 << 1;
        /// The set of active invocations is a hidden operand, so it is never moved or shared.
        const CONVERGENT = 1 << 2;
        /// It reads what its pointer operands point to, or state outside the invocation.
        const READS = 1 << 3;
        /// It changes what its pointer operands point to, or state outside the invocation.
        const WRITES = 1 << 4;
        /// It may also reach the invocation's own variables that it does not name.
        const UNKNOWN = 1 << 5;
    }
}

/// Each row gives the effects of its opcodes.
macro_rules! effects {
    ($op:expr, $([$($effect:ident),*]: $($name:ident)*;)*) => {
        match $op {
            $($(Op::$name)|* => Effects::empty()$(.union(Effects::$effect))*,)*
            _ => Effects::all(),
        }
    };
}

/// The core opcodes below this have their effects in an array.
const DENSE_OPCODES: usize = 404;

static DENSE: [Effects; DENSE_OPCODES] = {
    let mut table = [Effects::all(); _];
    let mut opcode = 0;
    while opcode < DENSE_OPCODES {
        table[opcode] = Effects::of_opcode(Op(opcode as u16));
        opcode += 1;
    }
    table
};

impl Effects {
    /// The effects of the local instruction `inst`. One that is not known has them all.
    #[inline(always)]
    pub fn of(function: &Function, globals: &Globals, inst: Value) -> Effects {
        let op = function[inst].op;
        match DENSE.get(usize::from(op.0)) {
            _ if op == Op::ExtInst => {
                Effects::of_extended(globals, function.values(inst)[0], function.literals(inst)[0])
            }
            Some(&effects) => effects,
            None => Effects::of_opcode(op),
        }
    }

    fn of_extended(globals: &Globals, set: Value, number: u32) -> Effects {
        if globals.is_glsl_set(set) {
            return match Glsl(number) {
                Glsl::Modf | Glsl::Frexp => Effects::GUARDED | Effects::WRITES,
                Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset => {
                    Effects::GUARDED | Effects::DERIVATIVE
                }
                _ if number <= Glsl::NClamp.0 => Effects::empty(),
                _ => Effects::all(),
            };
        }
        let is_named = |name| globals.literals(set).iter().copied().eq(crate::encode_string(name));
        if is_named(spv::set::AMD_MIN_MAX) || (is_named(spv::set::AMD_GCN) && AmdGcn(number) != AmdGcn::TimeAMD) {
            Effects::empty()
        } else if is_named(spv::set::AMD_BALLOT) {
            Effects::GUARDED | Effects::CONVERGENT
        } else if is_named(spv::set::AMD_VERTEX_PARAMETER) {
            Effects::GUARDED
        } else {
            Effects::all()
        }
    }

    const fn of_opcode(op: Op) -> Effects {
        effects! { op,
            []: Nop Phi FunctionParameter Variable AccessChain InBoundsAccessChain CopyObject CopyLogical
                VectorShuffle CompositeConstruct CompositeConstructReplicateEXT CompositeExtract CompositeInsert Transpose
                ConvertSToF ConvertUToF UConvert SConvert FConvert QuantizeToF16 Bitcast
                ConvertPtrToU ConvertUToPtr
                SNegate FNegate IAdd FAdd ISub FSub IMul FMul FDiv FRem FMod FmaKHR
                VectorTimesScalar MatrixTimesScalar VectorTimesMatrix MatrixTimesVector MatrixTimesMatrix OuterProduct
                Dot SDot UDot SUDot SDotAccSat UDotAccSat SUDotAccSat IAddCarry ISubBorrow UMulExtended SMulExtended
                Any All IsNan IsInf LogicalEqual LogicalNotEqual LogicalOr LogicalAnd LogicalNot Select
                IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual
                ULessThan SLessThan ULessThanEqual SLessThanEqual
                FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan FOrdGreaterThan
                FUnordGreaterThan FOrdLessThanEqual FUnordLessThanEqual FOrdGreaterThanEqual FUnordGreaterThanEqual
                ShiftRightLogical ShiftRightArithmetic ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd Not
                BitFieldInsert BitFieldSExtract BitFieldUExtract BitReverse BitCount
                ImageSparseTexelsResident CooperativeMatrixLengthKHR CooperativeMatrixLengthNV
                CreateTensorLayoutNV TensorLayoutSetDimensionNV TensorLayoutSetStrideNV TensorLayoutSliceNV
                TensorLayoutSetClampValueNV TensorLayoutSetBlockSizeNV
                CreateTensorViewNV TensorViewSetDimensionNV TensorViewSetStrideNV TensorViewSetClipNV;

            [GUARDED]: UDiv SDiv UMod SRem SMod ConvertFToU ConvertFToS VectorExtractDynamic VectorInsertDynamic ExpectKHR
                PtrAccessChain ArrayLength PtrEqual PtrNotEqual PtrDiff ImageTexelPointer
                UntypedAccessChainKHR UntypedInBoundsAccessChainKHR UntypedArrayLengthKHR
                SampledImage Image ImageQuerySizeLod ImageQuerySize ImageQueryLevels ImageQuerySamples
                ImageSampleExplicitLod ImageSampleDrefExplicitLod ImageSampleProjExplicitLod
                ImageSampleProjDrefExplicitLod ImageSparseSampleExplicitLod ImageSparseSampleDrefExplicitLod
                ImageFetch ImageSparseFetch FragmentMaskFetchAMD FragmentFetchAMD TensorQuerySizeARM
                ConvertUToAccelerationStructureKHR ConvertUToImageNV ConvertUToSamplerNV ConvertUToSampledImageNV
                ConvertImageToUNV ConvertSamplerToUNV ConvertSampledImageToUNV;

            // A gather with a bias takes a derivative.
            [GUARDED, DERIVATIVE]: DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse FwidthCoarse
                ImageSampleImplicitLod ImageSampleDrefImplicitLod ImageSampleProjImplicitLod
                ImageSampleProjDrefImplicitLod ImageSparseSampleImplicitLod ImageSparseSampleDrefImplicitLod
                ImageGather ImageDrefGather ImageSparseGather ImageSparseDrefGather ImageQueryLod ImageSampleFootprintNV;

            [GUARDED, CONVERGENT]: GroupNonUniformElect GroupNonUniformAll GroupNonUniformAny GroupNonUniformAllEqual
                GroupNonUniformBroadcast GroupNonUniformBroadcastFirst GroupNonUniformBallot GroupNonUniformInverseBallot
                GroupNonUniformBallotBitExtract GroupNonUniformBallotBitCount GroupNonUniformBallotFindLSB
                GroupNonUniformBallotFindMSB GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp
                GroupNonUniformShuffleDown GroupNonUniformIAdd GroupNonUniformFAdd GroupNonUniformIMul GroupNonUniformFMul
                GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin GroupNonUniformSMax GroupNonUniformUMax
                GroupNonUniformFMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor
                GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor
                GroupNonUniformQuadBroadcast GroupNonUniformQuadSwap GroupNonUniformQuadAllKHR GroupNonUniformQuadAnyKHR
                GroupNonUniformRotateKHR GroupNonUniformPartitionEXT
                SubgroupBallotKHR SubgroupFirstInvocationKHR SubgroupAllKHR SubgroupAnyKHR SubgroupAllEqualKHR
                SubgroupReadInvocationKHR GroupAll GroupAny GroupBroadcast
                GroupIAdd GroupFAdd GroupFMin GroupUMin GroupSMin GroupFMax GroupUMax GroupSMax
                GroupIAddNonUniformAMD GroupFAddNonUniformAMD GroupFMinNonUniformAMD GroupUMinNonUniformAMD
                GroupSMinNonUniformAMD GroupFMaxNonUniformAMD GroupUMaxNonUniformAMD GroupSMaxNonUniformAMD
                CooperativeMatrixMulAddKHR CooperativeMatrixMulAddNV CooperativeMatrixConvertNV
                CooperativeMatrixTransposeNV;

            [GUARDED, READS]: Load ImageRead ImageSparseRead IsHelperInvocationEXT
                ColorAttachmentReadEXT DepthAttachmentReadEXT StencilAttachmentReadEXT
                RayQueryGetIntersectionTypeKHR RayQueryGetRayTMinKHR RayQueryGetRayFlagsKHR RayQueryGetIntersectionTKHR
                RayQueryGetIntersectionInstanceCustomIndexKHR RayQueryGetIntersectionInstanceIdKHR
                RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR RayQueryGetIntersectionGeometryIndexKHR
                RayQueryGetIntersectionPrimitiveIndexKHR RayQueryGetIntersectionBarycentricsKHR
                RayQueryGetIntersectionFrontFaceKHR RayQueryGetIntersectionCandidateAABBOpaqueKHR
                RayQueryGetIntersectionObjectRayDirectionKHR RayQueryGetIntersectionObjectRayOriginKHR
                RayQueryGetWorldRayDirectionKHR RayQueryGetWorldRayOriginKHR RayQueryGetIntersectionObjectToWorldKHR
                RayQueryGetIntersectionWorldToObjectKHR RayQueryGetIntersectionTriangleVertexPositionsKHR;

            [GUARDED, WRITES]: Store;

            [GUARDED, READS, WRITES]: CopyMemory ImageWrite
                AtomicLoad AtomicStore AtomicExchange AtomicCompareExchange AtomicIIncrement AtomicIDecrement AtomicIAdd
                AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr AtomicXor
                AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT;

            [GUARDED, CONVERGENT, READS, WRITES]: ControlBarrier MemoryBarrier DemoteToHelperInvocation
                EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive SetMeshOutputsEXT
                BeginInvocationInterlockEXT EndInvocationInterlockEXT ReadClockKHR
                CooperativeMatrixLoadKHR CooperativeMatrixStoreKHR CooperativeMatrixLoadNV CooperativeMatrixStoreNV;
        }
    }
}
