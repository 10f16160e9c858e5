//! spirv-val accepts every module that we make of the workspace's shaders.

#![cfg(feature = "oracles")]

use conformance::oracles::validate;
use conformance::shader::{Build, workspace_shaders};

#[test]
fn every_build_of_every_shader_is_valid() {
    let shaders = workspace_shaders();
    assert!(!shaders.is_empty());
    let builds: Vec<_> = shaders.iter().flat_map(|shader| Build::ALL.map(|build| (shader, build))).collect();
    let modules: Vec<_> = builds.iter().map(|(shader, build)| shader.build(*build).expect(&shader.name)).collect();
    let targeted: Vec<_> =
        builds.iter().zip(&modules).map(|((shader, _), words)| (shader.target, &words[..])).collect();
    let describe = |(index, reason): (usize, String)| {
        let (shader, build) = builds[index];
        format!("{} ({}, {build:?}): {reason}", shader.name, shader.target.name)
    };
    let faults: Vec<_> = validate(&targeted).into_iter().map(describe).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
