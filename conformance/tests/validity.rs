//! spirv-val accepts every module that we make of the workspace's shaders.

#![cfg(feature = "oracles")]

use std::path::Path;

use conformance::oracles::validate;
use conformance::shader::{Build, Shader, Target, place_automatically, shaders_under};
use shaderc_rs::CompileOptions;

type Flags = fn(&mut CompileOptions<'_>);

fn relax(options: &mut CompileOptions<'_>) {
    place_automatically(options);
    options.set_vulkan_rules_relaxed(true);
}

/// The shader for each target that it compiles for, under the least flags that it needs for any.
fn ways_to_build(path: &Path) -> Vec<(Shader, Flags)> {
    let ways: [(&[Target], Flags); 4] = [
        (&Target::ALL, |_| {}),
        (&Target::ALL, place_automatically),
        (&Target::ALL, relax),
        (&[Target::OPENGL], place_automatically),
    ];
    for (targets, flags) in ways {
        let shaders = targets.iter().map(|&target| (Shader::read(path, target), flags));
        let built: Vec<_> = shaders.filter(|(shader, _)| shader.build_with(Build::Plain, flags).is_ok()).collect();
        if !built.is_empty() {
            return built;
        }
    }
    Vec::new()
}

/// The tests of the preprocessor, the index and the stand-ins have pieces of shaders and broken ones, and the examples
/// and the bindings' tests need the macros or the dialect that their builds give.
const NOT_SELF_CONTAINED: [&str; 6] =
    ["tests/preprocessor", "frontend/tests/index", "cli/tests/stand_ins", "examples", "bazel/example", "bindings"];

/// Any other shader that stopped compiling would drop out of this test unnoticed.
fn may_fail(root: &Path, path: &Path) -> bool {
    NOT_SELF_CONTAINED.iter().any(|folder| path.starts_with(root.join(folder)))
        || path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("error-"))
        || Shader::read(path, Target::OPENGL).text.contains("error:")
}

#[test]
fn every_build_of_every_shader_is_valid() {
    let (mut names, mut modules, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for path in shaders_under(&root) {
        let ways = ways_to_build(&path);
        if ways.is_empty() && !may_fail(&root, &path) {
            faults.push(format!("{}: it does not compile", path.display()));
        }
        for ((shader, flags), build) in ways.iter().flat_map(|way| Build::ALL.map(|build| (way, build))) {
            names.push(format!("{} ({}, {build:?})", shader.name, shader.target.name));
            modules.push((shader.target, shader.build_with(build, flags).expect(&shader.name)));
        }
    }
    assert!(!modules.is_empty());
    let modules: Vec<_> = modules.iter().map(|(target, words)| (*target, &words[..])).collect();
    faults.extend(validate(&modules).into_iter().map(|(index, reason)| format!("{}: {reason}", names[index])));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
