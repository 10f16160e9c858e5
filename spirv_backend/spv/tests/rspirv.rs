//! Holds the tables against rspirv's, which are generated independently from an older release of the grammar.

use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, LogicalOperand, OperandQuantifier};
use rspirv::spirv;
use shaderc_rs_spv::{Kind, Op, Quantifier, Row};

/// The instructions whose operands Khronos has changed since.
const REVISED: [Op; 1] = [Op::HitObjectRecordFromQueryEXT];

fn ours(row: &Row) -> Vec<String> {
    let results = [(row.has_result_type(), "IdResultType One"), (row.has_result(), "IdResult One")];
    let results = results.into_iter().filter(|result| result.0).map(|result| result.1.to_owned());
    results.chain(row.operands().iter().map(|operand| format!("{:?} {:?}", operand.kind, operand.quantifier))).collect()
}

fn theirs(operands: &[LogicalOperand]) -> Vec<String> {
    let quantifier = |operand: &LogicalOperand| match operand.quantifier {
        OperandQuantifier::One => Quantifier::One,
        OperandQuantifier::ZeroOrOne => Quantifier::Optional,
        OperandQuantifier::ZeroOrMore => Quantifier::Many,
    };
    operands.iter().map(|operand| format!("{:?} {:?}", operand.kind, quantifier(operand))).collect()
}

#[test]
fn opcodes_agree() {
    assert!(INSTRUCTION_TABLE.iter().count() > 800);
    for known in INSTRUCTION_TABLE.iter() {
        let row = Kind::Op.row(known.opcode as u32).expect(known.opname);
        assert_eq!(Kind::Op.row_named(known.opname).map(Row::value), Some(row.value()), "{}", known.opname);
        if !REVISED.contains(&Op(known.opcode as u16)) {
            assert_eq!(ours(row), theirs(known.operands), "{}", known.opname);
        }
        for &capability in known.capabilities {
            assert!(row.capabilities().iter().any(|ours| ours.0 == capability as u32), "{}", known.opname);
        }
    }
}

#[test]
fn glsl_instructions_agree() {
    for known in GLSL_STD_450_INSTRUCTION_TABLE.iter() {
        let row = Kind::Glsl.row(known.opcode.into()).expect(known.opname);
        assert_eq!((row.name(), ours(row)), (known.opname, theirs(known.operands)));
    }
}

#[test]
fn enumerants_agree() {
    macro_rules! check {
        ($($kind:ident),*) => {$(
            for known in (0..8192).filter_map(spirv::$kind::from_u32) {
                let row = Kind::$kind.row_named(&format!("{known:?}")).unwrap_or_else(|| panic!("{known:?}"));
                assert_eq!(row.value(), known as u32);
                assert_eq!(Kind::$kind.row(known as u32).map(Row::name), Some(row.name()));
                for extension in rspirv::dr::Operand::$kind(known).required_extensions() {
                    assert!(row.extensions().any(|ours| ours == extension), "{known:?} lacks {extension}");
                }
            }
        )*};
    }
    check!(Capability, BuiltIn, Decoration, ExecutionMode, ExecutionModel, StorageClass, ImageFormat);
}

/// The `spirv` crate cannot list an enumeration, so each value up to this one is tried.
const LARGEST_VALUE: u32 = u16::MAX as u32;

fn assert_has_all<T: std::fmt::Debug>(kind: Kind, from_u32: fn(u32) -> Option<T>) {
    for value in 0..=LARGEST_VALUE {
        if let Some(known) = from_u32(value) {
            assert!(kind.row(value).is_some(), "{kind:?} lacks {known:?}");
        }
    }
}

#[test]
fn no_enumerant_of_the_spirv_crate_is_missing() {
    macro_rules! check {
        ($($kind:ident)*) => {$(
            assert_has_all(Kind::$kind, spirv::$kind::from_u32);
        )*};
    }
    check! {
        Op SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim
        SamplerAddressingMode SamplerFilterMode ImageFormat ImageChannelOrder ImageChannelDataType FPRoundingMode
        FPDenormMode QuantizationModes FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier
        FunctionParameterAttribute Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability
        RayQueryIntersection RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType PackedVectorFormat
        CooperativeMatrixLayout CooperativeMatrixUse TensorClampMode InitializationModeQualifier LoadCacheControl
        StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding CooperativeVectorMatrixLayout ComponentType
    }
}

#[test]
fn no_bit_of_the_spirv_crate_is_missing() {
    macro_rules! check {
        ($($kind:ident)*) => {$(
            for (name, bit) in spirv::$kind::all().iter_names() {
                assert!(Kind::$kind.row(bit.bits()).is_some(), "{:?} lacks {name}", Kind::$kind);
            }
        )*};
    }
    check! {
        ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics MemoryAccess
        KernelProfilingInfo RayFlags FragmentShadingRate RawAccessChainOperands CooperativeMatrixOperands
        CooperativeMatrixReduce TensorAddressingOperands MatrixMultiplyAccumulateOperands TensorOperands
    }
}

/// The crate also has ARM's sets for graphs and two tools' sets for reflection, whose instructions travel as numbers.
#[test]
fn no_extended_instruction_of_the_spirv_crate_is_missing() {
    assert_has_all(Kind::Glsl, spirv::GlslStd450Op::from_u32);
    assert_has_all(Kind::OpenCl, spirv::OpenclStd100Op::from_u32);
    assert_has_all(Kind::ShaderDebug, spirv::NonsemanticShaderDebuginfo100Op::from_u32);
    assert_has_all(Kind::OpenClDebug, spirv::OpenclDebuginfo100Op::from_u32);
    assert_has_all(Kind::LegacyDebug, spirv::DebuginfoOp::from_u32);
    assert_has_all(Kind::DebugPrintf, spirv::NonsemanticDebugprintfOp::from_u32);
    assert_has_all(Kind::DebugBreak, spirv::NonsemanticDebugbreakOp::from_u32);
    assert_has_all(Kind::AmdGcn, spirv::SpvAmdGcnShaderOp::from_u32);
    assert_has_all(Kind::AmdBallot, spirv::SpvAmdShaderBallotOp::from_u32);
    assert_has_all(Kind::AmdVertexParameter, spirv::SpvAmdShaderExplicitVertexParameterOp::from_u32);
    assert_has_all(Kind::AmdMinMax, spirv::SpvAmdShaderTrinaryMinmaxOp::from_u32);
}

#[test]
fn rows_rise_in_value() {
    for kind in [Kind::Op, Kind::Capability, Kind::Decoration, Kind::ImageOperands, Kind::AmdMinMax] {
        assert!(kind.rows().is_sorted_by(|a, b| a.value() < b.value()), "{kind:?}");
    }
}
