//! Generated programs with fixed seeds, through each language and back to values.

use conformance::round_trip::{Language, Verdict};

const PROGRAMS: u64 = 40;

/// `at_least` is just under the number that are translated, so that they cannot drop out unnoticed.
fn check(name: &str, first_seed: u64, at_least: usize) {
    let language = Language::named(name).unwrap();
    let programs: Vec<_> = (first_seed..first_seed + PROGRAMS).map(|seed| language.program(seed)).collect();
    let verdicts = language.try_programs(&programs);
    let findings = programs.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_finding());
    let findings: Vec<_> = findings.map(|(program, verdict)| format!("{}: {verdict}", program.shader.name)).collect();
    assert!(findings.is_empty(), "{name}: {}", findings.join("\n"));
    let right = verdicts.iter().filter(|&verdict| *verdict == Verdict::Right).count();
    assert!(right >= at_least, "{name}: only {right} of {PROGRAMS} are translated");
}

#[test]
fn wgsl_computes_each_programs_results() {
    check("webgpu", 0, 38);
    check("wgsl", 40, 30);
}

#[cfg(feature = "oracles")]
#[test]
fn hlsl_computes_each_programs_results() {
    check("hlsl", 80, 38);
}

#[cfg(feature = "oracles")]
#[test]
fn glsl_computes_each_programs_results() {
    check("glsl430", 120, 35);
    check("glsl310es", 160, 38);
}
