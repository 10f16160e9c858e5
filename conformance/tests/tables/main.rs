//! Every row of the front end's tables compiles where it is available, and is refused where it is not. With the
//! oracles, each module is valid too, and glslc gives the same verdicts, types and instructions.

mod exceptions;
mod opengl;

use std::collections::HashSet;

use conformance::tables::{Compiled, Probe, Table, compile_all, ours};
use exceptions::{Exception, Fault};

/// A fault, with the probe and the details in words.
type Finding = (Fault, String);

fn finding(fault: Fault, probe: &Probe, details: &str) -> Finding {
    (fault, format!("{probe}: {}", details.trim().replace('\n', " ")))
}

fn check(table: Table, exceptions: &[Exception]) {
    let probes = &table.probes;
    let compiled = compile_all(probes, ours);
    let names: HashSet<&str> = probes.iter().map(|probe| probe.name).collect();
    let refusals = probes.iter().filter(|probe| !probe.is_available).count();
    println!(
        "{} rows, {} names, {} probes, of which {refusals} are to be refused",
        table.rows,
        names.len(),
        probes.len()
    );
    assert!(0 < refusals && refusals < probes.len());

    let findings = against_the_table(probes, &compiled);
    #[cfg(feature = "oracles")]
    let findings = [findings, with_oracles::findings(probes, &compiled)].concat();

    let is_explained = |finding: &Finding| exceptions.iter().any(|exception| exception.explains(finding));
    let mut faults: Vec<String> =
        findings.iter().filter(|it| !is_explained(it)).map(|(fault, text)| format!("{fault:?}: {text}")).collect();
    for exception in exceptions.iter().filter(|it| it.fault == Fault::Refused || cfg!(feature = "oracles")) {
        let count = findings.iter().filter(|finding| exception.explains(finding)).count();
        println!("{count} {:?}: {}", exception.fault, exception.reason);
        if count == 0 {
            faults.push(format!("an exception is not needed: {}", exception.reason));
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

fn against_the_table(probes: &[Probe], compiled: &Compiled) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (probe, verdict) in probes.iter().zip(&compiled.verdicts) {
        match (probe.is_available, verdict) {
            (true, Err(error)) => findings.push(finding(Fault::Refused, probe, error)),
            (false, Ok(())) => findings.push(finding(Fault::Accepted, probe, "the table does not have it here")),
            _ => {}
        }
    }
    findings
}

#[cfg(feature = "oracles")]
mod with_oracles {
    use conformance::oracles::{glslc, validate};
    use conformance::shader::Shader;

    use super::*;

    fn theirs(shaders: &[Shader]) -> Vec<Result<Vec<u32>, String>> {
        glslc(shaders, &["-fauto-bind-uniforms", "-fauto-map-locations"])
    }

    pub fn findings(probes: &[Probe], compiled: &Compiled) -> Vec<Finding> {
        [invalid_modules(probes, compiled), against_glslc(probes, compiled)].concat()
    }

    /// Why each probe's module is invalid, as it is or after `opt -O`.
    fn invalid(compiled: &Compiled, also_optimized: bool) -> Vec<(usize, String)> {
        let mut modules = compiled.modules.clone();
        for (probes, target, module) in compiled.modules.iter().filter(|_| also_optimized) {
            let shader = Shader { name: "probe.spv".to_owned(), text: String::new(), target: *target };
            modules.push((probes.clone(), *target, shader.optimize(module).unwrap()));
        }
        let targeted: Vec<_> = modules.iter().map(|(_, target, module)| (*target, &module[..])).collect();
        let mut reasons = Vec::new();
        for (index, reason) in validate(&targeted) {
            reasons.extend(modules[index].0.iter().map(|&probe| (probe, reason.clone())));
        }
        reasons
    }

    fn invalid_modules(probes: &[Probe], compiled: &Compiled) -> Vec<Finding> {
        let together = invalid(compiled, true);
        let suspects: Vec<Probe> = together.iter().map(|&(index, _)| probes[index].alone()).collect();
        let alone = invalid(&compile_all(&suspects, ours), true);
        // The fault may take several probes to show.
        let (probes, reasons) = if alone.is_empty() { (probes, together) } else { (&suspects[..], alone) };
        reasons.iter().map(|(index, reason)| finding(Fault::Invalid, &probes[*index], reason)).collect()
    }

    fn against_glslc(probes: &[Probe], compiled: &Compiled) -> Vec<Finding> {
        let by_glslc = compile_all(probes, theirs);
        let [our_code, their_code] = [compiled, &by_glslc].map(|compiled| compiled.instructions(probes));
        let (mut findings, mut stricter) = (Vec::new(), Vec::new());
        for (index, probe) in probes.iter().enumerate() {
            match (&compiled.verdicts[index], &by_glslc.verdicts[index], &our_code[index], &their_code[index]) {
                (Ok(()), Err(error), ..) => findings.push(finding(Fault::Laxer, probe, error)),
                (Err(error), Ok(()), ..) => stricter.push((probe.alone(), error)),
                (.., Some(ours), Some(theirs)) if ours != theirs => {
                    findings.push(finding(Fault::OtherCode, probe, &format!("{ours}; glslc has {theirs}")));
                }
                _ => {}
            }
        }
        // What glslc makes an invalid module of is rightly refused.
        let (probes, errors): (Vec<_>, Vec<_>) = stricter.into_iter().unzip();
        let rightly_refused: HashSet<usize> =
            invalid(&compile_all(&probes, theirs), false).into_iter().map(|(index, _)| index).collect();
        for index in (0..probes.len()).filter(|index| !rightly_refused.contains(index)) {
            findings.push(finding(Fault::Stricter, &probes[index], errors[index]));
        }
        findings
    }
}

#[test]
fn functions() {
    check(Table::functions(), exceptions::FUNCTIONS);
}

#[test]
fn variables() {
    check(Table::variables(), exceptions::VARIABLES);
}

#[test]
fn extensions() {
    check(Table::extensions(), exceptions::EXTENSIONS);
}

#[test]
fn keywords() {
    check(Table::keywords(), exceptions::KEYWORDS);
}

#[test]
fn layout_qualifiers() {
    check(Table::layout_qualifiers(), exceptions::LAYOUT_QUALIFIERS);
}
