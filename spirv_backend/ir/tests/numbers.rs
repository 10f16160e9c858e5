//! Literal numbers in assembly text.

use shaderc_rs_ir::spv::Version;
use shaderc_rs_ir::{assemble, disassemble};

fn module(ty: &str, number: &str) -> Option<Vec<u32>> {
    assemble(&format!("%t = OpType{ty}\n%c = OpConstant %t {number}"), Version::V1_6).ok()
}

#[test]
fn text_gives_these_words_and_prints_back() {
    let cases: [(&str, &str, &[u32], &str); 16] = [
        ("Int 32 1", "-1", &[0xffff_ffff], "-1"),
        ("Int 32 1", "0x80000000", &[0x8000_0000], "-2147483648"),
        ("Int 16 1", "-2", &[0xffff_fffe], "-2"),
        ("Int 16 0", "65535", &[0xffff], "65535"),
        ("Int 64 0", "0x100000002", &[2, 1], "4294967298"),
        ("Float 32", "0.1", &[0x3dcc_cccd], "0.100000001"),
        ("Float 32", "-0", &[0x8000_0000], "-0"),
        ("Float 32", "1e10", &[0x5015_02f9], "1e+10"),
        ("Float 32", "0x1p+128", &[0x7f80_0000], "0x1p+128"),
        ("Float 32", "0x1p-149", &[1], "0x1p-149"),
        ("Float 64", "1.5", &[0, 0x3ff8_0000], "1.5"),
        ("Float 16", "65504", &[0x7bff], "0x1.ffcp+15"),
        // Halfway between two values, the even one wins.
        ("Float 16", "2049", &[0x6800], "0x1p+11"),
        ("Float 16", "2051", &[0x6802], "0x1.008p+11"),
        ("Float 16 BFloat16KHR", "-3", &[0xc040], "-0x1.8p+1"),
        ("Float 8 Float8E4M3EXT", "448", &[0x7e], "0x1.cp+8"),
    ];
    for (ty, text, words, printed) in cases {
        let module = module(ty, text).unwrap();
        assert!(module.ends_with(words), "{ty} {text}: {module:x?}");
        assert_eq!(disassemble(&module).unwrap().split_whitespace().last(), Some(printed));
    }
}

#[test]
fn numbers_that_do_not_fit_are_refused() {
    let cases = [("Int 8 0", "256"), ("Int 8 0", "-1"), ("Int 8 1", "128"), ("Int 32 1", "1.5"), ("Float 16", "65520")];
    for (ty, text) in cases.into_iter().chain([("Float 32", "1e39"), ("Float 32", "nan"), ("Float 32", "0x1p+129")]) {
        assert_eq!(module(ty, text), None, "{ty} {text}");
    }
}

#[test]
fn floats_survive_printing() {
    let halves = (0..=0xffff).step_by(13).map(|bits| ("Float 16", bits));
    let singles = (0..=u32::MAX).step_by(1_000_003).map(|bits| ("Float 32", bits));
    for (ty, bits) in halves.chain(singles) {
        let words = module(ty, &format!("!{bits}")).unwrap();
        assert_eq!(assemble(&disassemble(&words).unwrap(), Version::V1_6).unwrap(), words, "{ty} {bits:#x}");
    }
}
