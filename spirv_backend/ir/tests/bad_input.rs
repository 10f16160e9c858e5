//! What the reader and the assembler say about input that they cannot take.

use shaderc_rs_ir::spv::Version;
use shaderc_rs_ir::{ErrorKind, assemble, read, verify, words_from_bytes};

const START: &str = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n%void = OpTypeVoid\n%int = OpTypeInt 32 1\n\
    %one = OpConstant %int 1\n%fn = OpTypeFunction %void\n";

fn in_function(body: &str) -> String {
    format!("%f = OpFunction %void None %fn\n%entry = OpLabel\n{body}\nOpFunctionEnd")
}

#[test]
fn the_reader_names_the_fault() {
    let cases = [
        ("%v = OpTypeVector %one 2".into(), "is not a type"),
        ("%v = OpTypeVector %later 2\n%later = OpTypeFloat 32".into(), "is used before its definition"),
        ("%int = OpTypeBool".into(), "is defined twice"),
        ("OpName %nothing \"x\"".into(), "is not defined"),
        ("OpMemberName %int 0 \"x\"".into(), "has no such member"),
        ("%sum = OpIAdd %int %one %one".into(), "cannot be outside a function"),
        ("%v = OpTypeVector !3".into(), "an operand is missing"),
        ("%f = OpFunction %void None %fn".into(), "does not end"),
        ("%f = OpFunction %int None %fn\nOpFunctionEnd".into(), "do not match the function's type"),
        (in_function(""), "the last block does not end"),
        (in_function("OpBranch %one"), "is not a label"),
        (in_function("OpBranch %entry"), "the entry block is a target"),
        (in_function("OpReturn\nOpReturn"), "is not in a block"),
        (in_function("%x = OpFunctionCall %void %one\nOpReturn"), "is not an OpFunction"),
        (in_function("OpBranch %b\n%b = OpLabel\n%p = OpPhi %int\nOpReturn"), "lacks a value for a predecessor"),
    ];
    for (text, expected) in cases {
        let error = read(&assemble(&format!("{START}{text}"), Version::V1_0).unwrap()).unwrap_err();
        assert!(error.to_string().contains(expected), "{text}: {error}");
        assert_eq!(error.kind(), ErrorKind::Malformed);
    }
}

#[test]
fn the_verifier_refuses_what_is_ill_typed() {
    let types = "%float = OpTypeFloat 32\n%pair = OpTypeVector %int 2\n%ones = OpConstantComposite %pair %one %one\n\
        %pointer = OpTypePointer Private %pair\n%variable = OpVariable %pointer Private\n";
    let verdict =
        |text: &str| verify(&read(&assemble(&format!("{START}{types}{text}"), Version::V1_0).unwrap()).unwrap());
    let local = |inst: &str| in_function(&format!("%x = {inst}\nOpReturn"));
    assert_eq!(verdict(&local("OpVectorShuffle %pair %ones %ones 3 0")), Ok(()));
    for text in [
        "%x = OpTypeVector %pair 2".into(),
        "%x = OpTypeArray %int %ones".into(),
        "%x = OpConstantComposite %pair %one".into(),
        "%x = OpSpecConstantOp %int IAdd %one %ones".into(),
        local("OpLoad %int %int"),
        local("OpLoad %int %variable"),
        local("OpAccessChain %pointer %variable %one"),
        local("OpFNegate %float %one"),
        local("OpBitcast %float %ones"),
        local("OpCompositeExtract %int %ones 2"),
        local("OpCompositeConstruct %pair %ones %one"),
        local("OpVectorShuffle %pair %ones %ones 4 0"),
        local("OpMatrixTimesVector %pair %ones %ones"),
    ] {
        assert!(verdict(&text).is_err_and(|violation| violation.message.contains("do not agree")), "{text}");
    }
}

#[test]
fn an_unknown_opcode_is_unsupported_but_an_unknown_decoration_travels() {
    let read_with = |text| read(&assemble(&format!("{START}{text}"), Version::V1_0).unwrap());
    assert_eq!(read_with("%bool = OpTypeBool\n!0x00027fff 1").unwrap_err().kind(), ErrorKind::Unsupported);
    let written = shaderc_rs_ir::write(&read_with("OpDecorate %one 30000 7 8").unwrap()).unwrap();
    assert!(written.windows(3).any(|words| words == [30000, 7, 8]));
}

#[test]
fn every_truncation_of_an_instruction_is_refused() {
    let words = assemble(&format!("{START}{}", in_function("OpReturn")), Version::V1_0).unwrap();
    let function_start = words.len() - 9;
    assert!(read(&words).is_ok());
    for len in (0..10).chain(function_start + 1..words.len()) {
        assert!(read(&words[..len]).is_err(), "{len}");
    }
}

#[test]
fn bytes_may_be_in_either_order() {
    let words = assemble(START, Version::V1_0).unwrap();
    let big: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    assert_eq!(words_from_bytes(&big).unwrap(), words);
    assert!(words_from_bytes(&big[..big.len() - 1]).is_err());
    assert!(words_from_bytes(b"#version 450").is_err());
}

#[test]
fn the_assembler_names_the_fault_and_its_line() {
    let cases = [
        ("OpFrobnicate", "unknown opcode `OpFrobnicate`"),
        ("OpTypeBool", "needs a result"),
        ("%x = OpReturn", "has no result"),
        ("%x = OpTypeVector %int", "lacks an operand"),
        ("%x = OpTypeVector %int 2 3", "one operand too many"),
        ("%x = OpTypePointer Somewhere %int", "`Somewhere` is not a known StorageClass"),
        ("%x = OpConstant %int 2147483648", "is not a number that fits"),
        ("%x = OpConstant %void 1", "has no numeric type"),
        ("OpName %int \"open", "expected a string"),
        ("OpName int \"x\"", "expected an id"),
    ];
    for (text, expected) in cases {
        let error = assemble(&format!("{START}; a comment\n{text}"), Version::V1_0).unwrap_err();
        assert!(error.to_string().contains(expected), "{text}: {error}");
        assert_eq!(error.line(), Some(9), "{text}");
    }
}
