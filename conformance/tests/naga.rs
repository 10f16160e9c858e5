//! Modules that come from naga, and shaders that go through it.

use std::path::Path;

use conformance::round_trip::from_wgsl;
use conformance::shader::{Shader, Target};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const TARGET: Target = Target::ALL[1];

/// Each shader in `wgsl/`, as naga compiles it and after `opt -O`.
fn optimized_pairs() -> Vec<(Shader, [Vec<u32>; 2])> {
    let pair = |path: std::path::PathBuf| {
        let shader = Shader::read(&path, TARGET);
        let plain = from_wgsl(&shader.text, &[]).unwrap();
        let modules = [plain.clone(), shader.optimize(&plain).unwrap()];
        (shader, modules)
    };
    file_tests::files(Path::new(env!("CARGO_MANIFEST_DIR")).join("wgsl")).into_iter().map(pair).collect()
}

#[test]
fn opt_shrinks_nagas_modules_and_naga_validates_them() {
    for (shader, [plain, optimized]) in optimized_pairs() {
        assert!(optimized.len() < plain.len(), "{}", shader.name);
        ir::verify(&ir::read(&optimized).unwrap()).unwrap();
        let module = naga::front::spv::Frontend::new(optimized.into_iter(), &Default::default()).parse().unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
    }
}

#[cfg(feature = "oracles")]
mod with_oracles {
    use conformance::case::Case;
    use conformance::job::{Job, Launch, Outcome};
    use conformance::oracles::{Lavapipe, validate};
    use conformance::shader::Build;
    use shaderc_rs::Format;

    use super::*;

    #[test]
    fn opt_keeps_nagas_modules_valid_and_equivalent() {
        let buffers = [vec![0; 64], (0..64).collect(), vec![0; 64], vec![0; 64]];
        let job = Job { launch: Launch::Workgroups(1), buffers, specializations: Vec::new() };
        for (shader, [plain, optimized]) in optimized_pairs() {
            assert_eq!(validate(&[(TARGET, &optimized)]), [], "{}", shader.name);
            let [expected, actual] = [plain, optimized].map(|module| Lavapipe::lock().run(&module, &job).unwrap());
            assert_ne!(expected.buffers[0], job.buffers[0], "{}", shader.name);
            assert_eq!(actual, expected, "{}", shader.name);
        }
    }

    enum Verdict {
        Right,
        Wrong(String),
        /// WGSL lacks something that it uses, or naga gives no module that can run.
        NotRun,
    }

    /// Translates a shader to WGSL, and runs and checks what naga makes of that.
    fn try_as_wgsl(shader: &Shader, job: &Job, check: impl Fn(&Outcome) -> Result<(), String>) -> Verdict {
        let text = match shader.compile(Format::Wgsl, Build::Plain).into_result() {
            Ok(artifact) => artifact.as_text(),
            Err(error) if error.to_string().contains("cannot translate to WGSL") => return Verdict::NotRun,
            Err(error) => return Verdict::Wrong(error.to_string()),
        };
        // A constant that sizes something keeps its default.
        let is_override = |given: &(u32, u32)| text.contains(&format!("@id({})", given.0));
        let module =
            from_wgsl(&text, &job.specializations).ok().filter(|_| job.specializations.iter().all(is_override));
        // naga's SPIR-V is invalid for some valid WGSL, such as a `discard` in `continuing`, and a driver may crash on it.
        let Some(module) = module.filter(|module| validate(&[(Target::ALL[3], module)]).is_empty()) else {
            return Verdict::NotRun;
        };
        Lavapipe::lock()
            .run(&module, job)
            .and_then(|outcome| check(&outcome))
            .map_or_else(Verdict::Wrong, |()| Verdict::Right)
    }

    /// `at_least` is just under the number that run, so that they cannot drop out unnoticed.
    fn assert_all_right(verdicts: Vec<(&str, Verdict)>, at_least: usize) {
        let (mut right, mut faults) = (0, Vec::new());
        for (name, verdict) in &verdicts {
            match verdict {
                Verdict::Right => right += 1,
                Verdict::Wrong(fault) => faults.push(format!("{name}: {fault}")),
                Verdict::NotRun => {}
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        assert!(right >= at_least, "only {right} of {} ran", verdicts.len());
    }

    #[test]
    fn cases_compute_their_values_as_wgsl() {
        let mut cases = Case::all();
        // WGSL has no `precise`.
        cases.retain(|case| case.shader.target == Target::ALL[3] && !case.shader.name.contains("precise"));
        // A split sampler gets a binding that the runner's layout lacks, and lavapipe would read past its descriptors.
        cases.retain(|case| !case.shader.text.contains("uniform sampler"));
        let check = |case: &Case| try_as_wgsl(&case.shader, &case.job(), |outcome| case.check_outcome(outcome));
        assert_all_right(cases.iter().map(|case| (&case.shader.name[..], check(case))).collect(), 29);
    }
}
