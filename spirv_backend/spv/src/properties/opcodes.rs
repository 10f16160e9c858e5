//! The properties of each opcode: `Class (Signature) [effects] {traits}: opcodes;`.

use super::{Class, Effects, Properties, Signature, Traits};

properties! {
    Op;

    // What stands outside blocks.
    Preamble [ALL]: Capability Extension MemoryModel EntryPoint ExecutionMode ExecutionModeId Source SourceContinued
        SourceExtension Name MemberName ModuleProcessed Decorate DecorateId DecorateString MemberDecorate
        MemberDecorateIdEXT MemberDecorateString DecorationGroup GroupDecorate GroupMemberDecorate;
    Type [ALL]: TypeVoid TypeBool TypeInt TypeFloat TypeVector TypeMatrix TypeImage TypeSampler TypeSampledImage
        TypeArray TypeRuntimeArray TypeStruct TypeOpaque TypePointer TypeFunction TypeEvent TypeDeviceEvent
        TypeReserveId TypeQueue TypePipe TypePipeStorage TypeNamedBarrier TypeTensorARM TypeGraphARM
        TypeUntypedPointerKHR TypeCooperativeMatrixKHR TypeRayQueryKHR TypeNodePayloadArrayAMDX TypeBufferEXT
        TypeHitObjectNV TypeVectorIdEXT TypeHitObjectEXT TypeAccelerationStructureKHR TypeCooperativeMatrixNV
        TypeTensorLayoutNV TypeTensorViewNV TypeVmeImageINTEL TypeAvcImePayloadINTEL TypeAvcRefPayloadINTEL
        TypeAvcSicPayloadINTEL TypeAvcMcePayloadINTEL TypeAvcMceResultINTEL TypeAvcImeResultINTEL
        TypeAvcImeResultSingleReferenceStreamoutINTEL TypeAvcImeResultDualReferenceStreamoutINTEL
        TypeAvcImeSingleReferenceStreaminINTEL TypeAvcImeDualReferenceStreaminINTEL TypeAvcRefResultINTEL
        TypeAvcSicResultINTEL TypeBufferSurfaceINTEL TypeTaskSequenceALTERA;
    Constant [ALL]: Constant ConstantTrue ConstantFalse ConstantComposite ConstantCompositeReplicateEXT ConstantNull;
    SpecConstant [ALL]: SpecConstant SpecConstantTrue SpecConstantFalse SpecConstantComposite
        SpecConstantCompositeReplicateEXT SpecConstantOp SpecConstantDataKHR;
    Declaration [ALL]: String ExtInstImport TypeForwardPointer ConstantSampler ConstantPipeStorage ConstantStringAMDX
        SpecConstantStringAMDX ConstantSizeOfEXT ConstantDataKHR ConstantFunctionPointerINTEL AsmTargetINTEL AsmINTEL
        AliasDomainDeclINTEL AliasScopeDeclINTEL AliasScopeListDeclINTEL TypeStructContinuedINTEL
        ConstantCompositeContinuedINTEL SpecConstantCompositeContinuedINTEL SpecConstantTargetINTEL
        SpecConstantArchitectureINTEL SpecConstantCapabilitiesINTEL;
    Outline [ALL]: Function FunctionEnd Label;
    Outline []: FunctionParameter;

    Extended [ALL]: ExtInst;

    // Control flow.
    Other []: Nop Phi;
    Terminator [ALL]: Branch BranchConditional Switch Return ReturnValue Unreachable;
    Exit [ALL]: Kill TerminateInvocation IgnoreIntersectionKHR TerminateRayKHR EmitMeshTasksEXT AbortKHR;

    // Memory.
    Memory []: Variable AccessChain InBoundsAccessChain;
    Memory [GUARDED]: PtrAccessChain ArrayLength PtrEqual PtrNotEqual PtrDiff ImageTexelPointer UntypedAccessChainKHR
        UntypedInBoundsAccessChainKHR UntypedArrayLengthKHR;
    Memory [GUARDED, READS] {EXACT}: Load;
    Memory [GUARDED, WRITES]: Store;
    Memory [GUARDED, READS, WRITES]: CopyMemory;
    Atomic [GUARDED, READS, WRITES]: AtomicLoad AtomicStore AtomicExchange AtomicCompareExchange AtomicIIncrement
        AtomicIDecrement AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr AtomicXor
        AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT;
    Atomic [ALL]: AtomicCompareExchangeWeak;
    Barrier [GUARDED, CONVERGENT, READS, WRITES]: ControlBarrier MemoryBarrier;
    Barrier [ALL]: ControlBarrierArriveEXT ControlBarrierWaitEXT;

    // Composites.
    Composite [] {VALUES_ONLY, EXACT, MOVES_DATA, SPECIALIZES}: CompositeExtract CompositeInsert VectorShuffle;
    Composite [] {VALUES_ONLY, EXACT, MOVES_DATA}: CompositeConstruct;
    Composite [GUARDED] {VALUES_ONLY, EXACT}: VectorExtractDynamic VectorInsertDynamic;
    Composite [] {VALUES_ONLY, EXACT}: Transpose;
    Composite [] {EXACT}: CopyObject;
    Other []: CopyLogical CompositeConstructReplicateEXT;

    // Images. A gather with a bias takes a derivative.
    ImageHandle [GUARDED] {VALUES_ONLY}: SampledImage Image;
    ImageSample [GUARDED] {VALUES_ONLY}: ImageSampleExplicitLod ImageSampleDrefExplicitLod ImageSampleProjExplicitLod
        ImageSampleProjDrefExplicitLod;
    ImageSample [GUARDED, DERIVATIVE] {VALUES_ONLY}: ImageSampleImplicitLod ImageSampleDrefImplicitLod
        ImageSampleProjImplicitLod ImageSampleProjDrefImplicitLod;
    ImageGather [GUARDED, DERIVATIVE] {VALUES_ONLY}: ImageGather ImageDrefGather;
    ImageTexel [GUARDED] {VALUES_ONLY}: ImageFetch;
    ImageTexel [GUARDED, READS] {VALUES_ONLY}: ImageRead;
    ImageTexel [GUARDED, READS, WRITES] {VALUES_ONLY}: ImageWrite;
    ImageQuery [GUARDED] {VALUES_ONLY}: ImageQuerySizeLod ImageQuerySize ImageQueryLevels ImageQuerySamples;
    ImageQuery [GUARDED, DERIVATIVE] {VALUES_ONLY}: ImageQueryLod;
    ImageQuery [ALL] {VALUES_ONLY}: ImageQueryFormat ImageQueryOrder;
    SparseImage [GUARDED]: ImageSparseSampleExplicitLod ImageSparseSampleDrefExplicitLod ImageSparseFetch;
    SparseImage [GUARDED, DERIVATIVE]: ImageSparseSampleImplicitLod ImageSparseSampleDrefImplicitLod ImageSparseGather
        ImageSparseDrefGather;
    SparseImage [GUARDED, READS]: ImageSparseRead;
    Other []: ImageSparseTexelsResident;
    Other [GUARDED]: FragmentMaskFetchAMD FragmentFetchAMD;
    Other [GUARDED, DERIVATIVE]: ImageSampleFootprintNV;
    Other [GUARDED, READS]: ColorAttachmentReadEXT DepthAttachmentReadEXT StencilAttachmentReadEXT;

    // Conversions.
    Conversion (FloatToInt) [GUARDED] {VALUES_ONLY, LANEWISE}: ConvertFToU ConvertFToS;
    Conversion (IntToFloat) [] {VALUES_ONLY, LANEWISE}: ConvertSToF ConvertUToF;
    Conversion (IntToInt) [] {VALUES_ONLY, LANEWISE, SPECIALIZES}: UConvert SConvert;
    Conversion (FloatToFloat) [] {VALUES_ONLY, LANEWISE, SPECIALIZES}: FConvert QuantizeToF16;
    Conversion [] {EXACT}: Bitcast;
    Conversion [] {VALUES_ONLY}: ConvertPtrToU ConvertUToPtr;
    Conversion [ALL] {VALUES_ONLY}: SatConvertSToU SatConvertUToS;
    Conversion [ALL]: PtrCastToGeneric GenericCastToPtr GenericCastToPtrExplicit;
    Other [GUARDED]: ConvertUToAccelerationStructureKHR ConvertUToImageNV ConvertUToSamplerNV ConvertUToSampledImageNV
        ConvertImageToUNV ConvertSamplerToUNV ConvertSampledImageToUNV;

    // Arithmetic.
    Arithmetic (IntToInt) [] {VALUES_ONLY, LANEWISE, SPECIALIZES, ANY_SIGN, COMMUTES}: IAdd IMul;
    Arithmetic (IntToInt) [] {VALUES_ONLY, LANEWISE, SPECIALIZES, ANY_SIGN}: SNegate ISub;
    Arithmetic (IntToInt) [GUARDED] {VALUES_ONLY, SPECIALIZES}: UDiv SDiv UMod SRem SMod;
    Arithmetic (FloatToFloat) [] {VALUES_ONLY, LANEWISE, EXACT}: FNegate;
    Arithmetic (FloatToFloat) [] {VALUES_ONLY, LANEWISE, COMMUTES}: FAdd FMul;
    Arithmetic (FloatToFloat) [] {VALUES_ONLY, LANEWISE}: FSub FDiv FMod;
    Arithmetic (FloatToFloat) [] {VALUES_ONLY}: FRem;
    LinearAlgebra [] {VALUES_ONLY, LANEWISE}: VectorTimesScalar;
    LinearAlgebra [] {VALUES_ONLY}: MatrixTimesScalar VectorTimesMatrix MatrixTimesVector MatrixTimesMatrix
        OuterProduct;
    LinearAlgebra [] {VALUES_ONLY, COMMUTES}: Dot;
    ExtendedArithmetic [] {VALUES_ONLY}: IAddCarry ISubBorrow UMulExtended SMulExtended;
    IntegerDot []: SDot UDot SUDot SDotAccSat UDotAccSat SUDotAccSat;
    Derivative [GUARDED, DERIVATIVE] {VALUES_ONLY}: DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse
        FwidthCoarse;
    Other []: FmaKHR;
    Other [GUARDED]: ExpectKHR;

    // Booleans and comparisons.
    Logical [] {VALUES_ONLY}: Any All;
    Logical (FloatToBool) [] {VALUES_ONLY, LANEWISE}: IsNan IsInf;
    Logical [ALL] {VALUES_ONLY}: IsFinite IsNormal SignBitSet LessOrGreater Ordered Unordered;
    Logical (BoolToBool) [] {VALUES_ONLY, LANEWISE, SPECIALIZES, COMMUTES}: LogicalEqual LogicalNotEqual LogicalOr
        LogicalAnd;
    Logical (BoolToBool) [] {VALUES_ONLY, LANEWISE, SPECIALIZES}: LogicalNot;
    Logical [] {LANEWISE, SPECIALIZES, EXACT}: Select;
    Comparison (IntToBool) [] {VALUES_ONLY, LANEWISE, SPECIALIZES, COMMUTES}: IEqual INotEqual;
    Comparison (IntToBool) [] {VALUES_ONLY, LANEWISE, SPECIALIZES}: UGreaterThan SGreaterThan UGreaterThanEqual
        SGreaterThanEqual ULessThan SLessThan ULessThanEqual SLessThanEqual;
    Comparison (FloatToBool) [] {VALUES_ONLY, LANEWISE, COMMUTES}: FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual;
    Comparison (FloatToBool) [] {VALUES_ONLY, LANEWISE}: FOrdLessThan FUnordLessThan FOrdGreaterThan FUnordGreaterThan
        FOrdLessThanEqual FUnordLessThanEqual FOrdGreaterThanEqual FUnordGreaterThanEqual;

    // Bits.
    Shift (IntToInt) [] {VALUES_ONLY, LANEWISE, SPECIALIZES}: ShiftRightLogical ShiftRightArithmetic;
    Shift (IntToInt) [] {VALUES_ONLY, LANEWISE, SPECIALIZES, ANY_SIGN}: ShiftLeftLogical;
    Bitwise (IntToInt) [] {VALUES_ONLY, LANEWISE, SPECIALIZES, ANY_SIGN, COMMUTES}: BitwiseOr BitwiseXor BitwiseAnd;
    Bitwise (IntToInt) [] {VALUES_ONLY, LANEWISE, SPECIALIZES, ANY_SIGN}: Not;
    BitField [] {VALUES_ONLY}: BitFieldInsert BitFieldSExtract BitFieldUExtract;
    BitField (IntToInt) [] {VALUES_ONLY}: BitReverse BitCount;

    // Subgroups.
    Subgroup [GUARDED, CONVERGENT]: GroupNonUniformElect GroupNonUniformAll GroupNonUniformAny GroupNonUniformAllEqual
        GroupNonUniformBroadcast GroupNonUniformBroadcastFirst GroupNonUniformBallot GroupNonUniformInverseBallot
        GroupNonUniformBallotBitExtract GroupNonUniformBallotBitCount GroupNonUniformBallotFindLSB
        GroupNonUniformBallotFindMSB GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp
        GroupNonUniformShuffleDown GroupNonUniformQuadBroadcast GroupNonUniformQuadSwap GroupNonUniformQuadAllKHR
        GroupNonUniformQuadAnyKHR GroupNonUniformRotateKHR GroupNonUniformPartitionEXT;
    SubgroupArithmetic [GUARDED, CONVERGENT]: GroupNonUniformIAdd GroupNonUniformFAdd GroupNonUniformIMul
        GroupNonUniformFMul GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin GroupNonUniformSMax
        GroupNonUniformUMax GroupNonUniformFMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr
        GroupNonUniformBitwiseXor GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor;
    EarlySubgroup [GUARDED, CONVERGENT]: SubgroupBallotKHR SubgroupFirstInvocationKHR SubgroupAllKHR SubgroupAnyKHR
        SubgroupAllEqualKHR SubgroupReadInvocationKHR GroupIAddNonUniformAMD GroupFAddNonUniformAMD
        GroupFMinNonUniformAMD GroupUMinNonUniformAMD GroupSMinNonUniformAMD GroupFMaxNonUniformAMD
        GroupUMaxNonUniformAMD GroupSMaxNonUniformAMD;
    GroupArithmetic [GUARDED, CONVERGENT]: GroupIAdd GroupFAdd GroupFMin GroupUMin GroupSMin GroupFMax GroupUMax
        GroupSMax;
    Other [GUARDED, CONVERGENT]: GroupAll GroupAny GroupBroadcast;

    // Cooperative matrices and tensors.
    Other [] {SPECIALIZES}: CooperativeMatrixLengthKHR CooperativeMatrixLengthNV;
    Other []: CreateTensorLayoutNV TensorLayoutSetDimensionNV TensorLayoutSetStrideNV TensorLayoutSliceNV
        TensorLayoutSetClampValueNV TensorLayoutSetBlockSizeNV CreateTensorViewNV TensorViewSetDimensionNV
        TensorViewSetStrideNV TensorViewSetClipNV;
    Other [GUARDED]: TensorQuerySizeARM;
    Other [GUARDED, CONVERGENT]: CooperativeMatrixMulAddKHR CooperativeMatrixMulAddNV CooperativeMatrixConvertNV
        CooperativeMatrixTransposeNV;
    Other [GUARDED, CONVERGENT, READS, WRITES]: CooperativeMatrixLoadKHR CooperativeMatrixStoreKHR
        CooperativeMatrixLoadNV CooperativeMatrixStoreNV;

    // Ray queries.
    Other [GUARDED, READS]: RayQueryGetIntersectionTypeKHR RayQueryGetRayTMinKHR RayQueryGetRayFlagsKHR
        RayQueryGetIntersectionTKHR RayQueryGetIntersectionInstanceCustomIndexKHR RayQueryGetIntersectionInstanceIdKHR
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR RayQueryGetIntersectionGeometryIndexKHR
        RayQueryGetIntersectionPrimitiveIndexKHR RayQueryGetIntersectionBarycentricsKHR
        RayQueryGetIntersectionFrontFaceKHR RayQueryGetIntersectionCandidateAABBOpaqueKHR
        RayQueryGetIntersectionObjectRayDirectionKHR RayQueryGetIntersectionObjectRayOriginKHR
        RayQueryGetWorldRayDirectionKHR RayQueryGetWorldRayOriginKHR RayQueryGetIntersectionObjectToWorldKHR
        RayQueryGetIntersectionWorldToObjectKHR RayQueryGetIntersectionTriangleVertexPositionsKHR;

    // The pipeline's state.
    Other [GUARDED, READS]: IsHelperInvocationEXT;
    Other [GUARDED, CONVERGENT, READS, WRITES]: DemoteToHelperInvocation EmitVertex EndPrimitive EmitStreamVertex
        EndStreamPrimitive SetMeshOutputsEXT BeginInvocationInterlockEXT EndInvocationInterlockEXT ReadClockKHR;
}
