//! glslc and spirv-val. They start slowly, so each process gets many files.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::shader::{Shader, Target};

/// Some shaders make glslc take all the memory there is.
const BOUNDED_GLSLC: &str = r#"ulimit -v 1000000; ulimit -t 60; ulimit -c 0; exec glslc "$@""#;

fn targets() -> impl Iterator<Item = Target> {
    Target::ALL.into_iter().chain([Target::OPENGL])
}

fn run(command: &mut Command) -> Output {
    let program = command.get_program().to_owned();
    command.output().unwrap_or_else(|error| panic!("cannot run {program:?}: {error}; use `conformance/run`"))
}

/// What glslc makes of each shader with these flags: a module, or its messages.
pub fn glslc(shaders: &[Shader], flags: &[&str]) -> Vec<Result<Vec<u32>, String>> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file_name = |index: usize| {
        let stage = Path::new(&shaders[index].name).extension().expect("an extension");
        format!("s{index}.{0}.{0}", stage.display())
    };
    // glslc either appends to a stage's extension or replaces it.
    let module = |index: usize| {
        let source = folder.path().join(file_name(index));
        let bytes = fs::read(source.with_added_extension("spv")).or_else(|_| fs::read(source.with_extension("spv")));
        ir::words_from_bytes(&bytes.ok()?).ok()
    };
    let mut messages = String::new();
    for target in targets() {
        let mut waiting: Vec<usize> = (0..shaders.len()).filter(|&index| shaders[index].target == target).collect();
        for &index in &waiting {
            fs::write(folder.path().join(file_name(index)), &shaders[index].text).expect("a writable folder");
        }
        while !waiting.is_empty() {
            let mut command = Command::new("sh");
            command.args(["-c", BOUNDED_GLSLC, "glslc"]);
            command.current_dir(&folder).args(["-c", &format!("--target-env={}", target.name)]).args(flags);
            let output = run(command.args(waiting.iter().map(|&index| file_name(index))));
            assert_ne!(output.status.code(), Some(127), "cannot run glslc; use `conformance/run`");
            messages += &String::from_utf8_lossy(&output.stderr);
            // After a crash, go on from the file after the one that caused it.
            let is_done = |&index: &usize| module(index).is_some() || messages.contains(&file_name(index));
            let crashed_at = waiting.iter().rposition(is_done).map_or(0, |last| last + 1);
            waiting = waiting.into_iter().skip(crashed_at + 1).collect();
        }
    }
    let mut by_file: HashMap<&str, Vec<&str>> = HashMap::new();
    for line in messages.lines() {
        by_file.entry(line.split(':').next().unwrap_or(line)).or_default().push(line);
    }
    let messages_of = |index| by_file.get(&*file_name(index)).map(|lines| lines.join("\n")).unwrap_or_default();
    (0..shaders.len()).map(|index| module(index).ok_or_else(|| messages_of(index))).collect()
}

/// The index of each module that spirv-val refuses, with the reason.
pub fn validate(modules: &[(Target, &[u32])]) -> Vec<(usize, String)> {
    let of_target = |target| (0..modules.len()).filter(|&index| modules[index].0 == target).collect::<Vec<_>>();
    targets().flat_map(|target| validate_some(modules, &of_target(target))).collect()
}

/// Validates modules of one target together.
fn validate_some(modules: &[(Target, &[u32])], indices: &[usize]) -> Vec<(usize, String)> {
    let Some(&first) = indices.first() else { return Vec::new() };
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = |index: usize| folder.path().join(format!("{index}.spv"));
    for &index in indices {
        fs::write(path(index), bytemuck::cast_slice(modules[index].1)).expect("a writable folder");
    }
    let input = if indices.len() == 1 { path(first) } else { folder.path().to_owned() };
    let layout = ["--scalar-block-layout", "--workgroup-scalar-block-layout"];
    let output = run(Command::new("spirv-val").args(["--target-env", modules[first].0.name]).args(layout).arg(input));
    let messages = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        return Vec::new();
    } else if indices.len() == 1 {
        return vec![(first, messages.into_owned())];
    }
    let named: Vec<_> =
        indices.iter().copied().filter(|&index| messages.contains(&*path(index).to_string_lossy())).collect();
    // One that crashed, or is too old to take a folder, has not named them all.
    let suspects = if named.is_empty() || output.status.code() != Some(1) { indices } else { &named };
    suspects.iter().flat_map(|&index| validate_some(modules, &[index])).collect()
}
