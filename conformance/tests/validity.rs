//! spirv-val accepts every module that we make of the workspace's shaders.

#![cfg(feature = "oracles")]

use conformance::oracles::validate;
use conformance::shader::{Build, workspace_shaders};

/// What spirv-val says where the shader itself asks for more than its target has. glslc writes those modules too.
const BEYOND_THE_TARGET: [&str; 3] = [
    "SPV_KHR_vulkan_memory_model extension requires SPIR-V version 1.3",
    "DecorateId requires SPIR-V version 1.2",
    // An array of arrays of descriptors.
    "VUID-StandaloneSpirv-UniformConstant-04655",
];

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
    let mut faults: Vec<_> = validate(&targeted).into_iter().map(describe).collect();
    faults.retain(|fault| !BEYOND_THE_TARGET.iter().any(|reason| fault.contains(reason)));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
