//! Generated programs with fixed seeds. The `programs` example tries any others, and reduces findings.

use conformance::generator::Program;
use conformance::trial::Trial;

fn assert_no_findings(trials: &[Trial<'_>]) {
    let findings: Vec<_> = trials.iter().filter_map(|trial| Some(trial.finding.as_ref()?.to_string())).collect();
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

#[test]
fn the_interpreter_gets_each_programs_results() {
    let programs: Vec<_> = (0..100).map(Program::new).collect();
    assert_no_findings(&programs.iter().map(Trial::new).collect::<Vec<_>>());
}

#[cfg(feature = "oracles")]
#[test]
fn the_oracles_agree() {
    let programs: Vec<_> = (100..300).map(Program::new).collect();
    let mut trials: Vec<_> = programs.iter().map(Trial::new).collect();
    let glslc_faults = Trial::add_glslc(&mut trials);
    assert!(glslc_faults.len() < programs.len() / 4, "{}", glslc_faults.join("\n"));
    Trial::validate(&mut trials);
    let mut lavapipe = conformance::oracles::Lavapipe::lock();
    let driver_faults: Vec<_> =
        trials.iter_mut().filter_map(|trial| trial.execute(|module, job| lavapipe.run(module, job))).collect();
    assert!(driver_faults.is_empty(), "{}", driver_faults.join("\n"));
    assert_no_findings(&trials);
}
