//! The self-checking shaders in `cases/`.

use conformance::case::Case;
use conformance::shader::Build;

/// Runs `check` on each distinct module of each case, and reports all that fail.
fn check_each(check: impl Fn(&Case, &[u32]) -> Result<(), String>) {
    let cases = Case::all();
    assert!(!cases.is_empty());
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
    use conformance::oracles::{Lavapipe, glslc};
    use conformance::shader::Target;

    let mut cases = Case::all();
    cases.retain(|case| case.shader.target == Target::ALL[2] && !case.glslc_differs());
    let shaders: Vec<_> = cases.iter().map(|case| case.shader.clone()).collect();
    let modules = glslc(&shaders, &["-I", concat!(env!("CARGO_MANIFEST_DIR"), "/cases")]);
    let check = |(case, module): (&Case, Result<Vec<u32>, String>)| {
        let verdict = module.and_then(|module| case.check_outcome(&Lavapipe::lock().run(&module, &case.job())?));
        verdict.err().map(|fault| format!("{}: {fault}", case.shader.name))
    };
    let faults: Vec<_> = cases.iter().zip(modules).filter_map(check).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
