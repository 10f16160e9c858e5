//! The reducer gives its test only valid modules.

#![cfg(feature = "oracles")]

use std::sync::Mutex;

use conformance::case::Case;
use conformance::oracles::validate;
use conformance::shader::Build;
use shaderc_rs::reduce::{Options, reduce};

/// The test takes small changes at random, so that every kind of step meets a module that is still rich.
#[test]
fn every_candidate_is_valid() {
    let mut options = Options::default();
    options.step_limit = 200;
    let mut faults = Vec::new();
    for (seed, case) in (0..).zip(Case::all()).step_by(7) {
        let module = case.shader.build([Build::Plain, Build::Fast][seed as usize % 2]).unwrap();
        let state = Mutex::new((fastrand::Rng::with_seed(seed), module.len(), Vec::new()));
        let test = |words: &[u32]| {
            let (random, size, candidates) = &mut *state.lock().unwrap();
            let is_interesting = candidates.is_empty() || random.bool() && words.len() * 10 >= *size * 8;
            *size = if is_interesting { words.len() } else { *size };
            candidates.push(words.to_vec());
            is_interesting.into()
        };
        assert!(reduce(&module, &options, test, |_| {}).unwrap().words.len() < module.len());
        let candidates = state.into_inner().unwrap().2;
        let targeted: Vec<_> = candidates.iter().map(|words| (case.shader.target, &words[..])).collect();
        faults.extend(validate(&targeted).first().map(|(_, reason)| format!("{}: {reason}", case.shader.name)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
