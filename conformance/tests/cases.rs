//! The self-checking shaders in `cases/`.

use conformance::case::Case;
use conformance::shader::Build;

/// Runs `check` on each distinct module of each case, and reports all that fail.
fn check_each(check: impl Fn(&Case, &[u32]) -> Result<(), String>) {
    let cases = Case::all();
    let mut faults = Vec::new();
    for case in &cases {
        let mut seen = Vec::new();
        for build in Build::ALL {
            let module = case.shader.build(build);
            if !seen.contains(&module) {
                let fault = module.clone().and_then(|module| check(case, &module)).err();
                let place = format!("{} ({}, {build:?})", case.shader.name, case.shader.target.name);
                faults.extend(fault.map(|fault| format!("{place}: {fault}")));
                seen.push(module);
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn modules_hold_what_their_comments_say() {
    check_each(Case::check_module);
}

#[cfg(feature = "oracles")]
#[test]
fn lavapipe_computes_the_expected_values() {
    use conformance::oracles::{Lavapipe, validate};

    check_each(|case, module| {
        // A driver may crash on an invalid module.
        validate(&[(case.shader.target, module)]).pop().map_or(Ok(()), |(_, reason)| Err(reason))?;
        case.check_outcome(&Lavapipe::lock().run(module, &case.job())?)
    });
}

/// A second opinion on the expected values themselves.
#[cfg(feature = "oracles")]
#[test]
fn glslc_agrees_with_the_expected_values() {
    use conformance::oracles::{Lavapipe, glslc, validate};
    use conformance::shader::Target;

    let mut cases = Case::all();
    // Each once: for Vulkan 1.2, or the first target after it.
    cases.retain(|case| Target::ALL[2..].contains(&case.shader.target));
    cases.dedup_by(|later, earlier| later.shader.name == earlier.shader.name);
    let shaders: Vec<_> = cases.iter().map(|case| case.shader.clone()).collect();
    let modules = glslc(&shaders, &["-I", concat!(env!("CARGO_MANIFEST_DIR"), "/cases")]);
    let run = |case: &Case, module: Vec<u32>| {
        // The difference may be an invalid module, on which a driver may crash.
        if case.glslc_differs().is_some() {
            validate(&[(case.shader.target, &module)]).pop().map_or(Ok(()), |(_, reason)| Err(reason))?;
        }
        case.check_outcome(&Lavapipe::lock().run(&module, &case.job())?)
    };
    let mut faults = Vec::new();
    for (case, module) in cases.iter().zip(modules) {
        let name = &case.shader.name;
        match (module.and_then(|module| run(case, module)), case.glslc_differs()) {
            (Err(fault), None) => faults.push(format!("{name}: {fault}")),
            (Ok(()), Some(reason)) if !reason.contains("undefined") => faults.push(format!("{name}: glslc agrees")),
            _ => {}
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
