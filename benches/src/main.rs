//! Times every shader in a folder: this library beside naga, and the `shaderc-rs` binary beside glslc.
//!
//! `cargo build --release && cargo run --release -p shaderc-rs-benches -- FOLDER`
//!
//! Each time is the shortest of several runs, and each figure a geometric mean over the shaders that both sides
//! compile. glslc is taken from `PATH`.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use naga::{ShaderStage, back::spv, front::glsl, valid};
use shaderc_rs::{CompileOptions, Compiler, OptimizationLevel, ShaderKind};

const STAGES: [(&str, ShaderKind, ShaderStage); 3] = [
    ("vert", ShaderKind::Vertex, ShaderStage::Vertex),
    ("frag", ShaderKind::Fragment, ShaderStage::Fragment),
    ("comp", ShaderKind::Compute, ShaderStage::Compute),
];
const COMPARISONS: [&str; 3] = ["naga, library at -O0", "glslc -O0, process", "glslc -O, process"];

/// `None` if the compile fails.
fn shortest(mut compile: impl FnMut() -> bool) -> Option<f64> {
    let (begun, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || begun.elapsed() < Duration::from_millis(30) {
        let start = Instant::now();
        compile().then(|| times.push(start.elapsed().as_secs_f64()))?;
    }
    times.into_iter().reduce(f64::min)
}

fn time_library(text: &str, kind: ShaderKind, level: OptimizationLevel) -> Option<f64> {
    let (compiler, mut options) = (Compiler::new().ok()?, CompileOptions::new().ok()?);
    options.set_optimization_level(level);
    shortest(|| black_box(compiler.compile_into_spirv(text, kind, "shader", "main", Some(&options))).is_ok())
}

fn time_naga(text: &str, stage: ShaderStage) -> Option<f64> {
    let mut frontend = glsl::Frontend::default();
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::all());
    let mut compile = || {
        let module = frontend.parse(&stage.into(), text).ok()?;
        spv::write_vec(&module, &validator.validate(&module).ok()?, &spv::Options::default(), None).ok()
    };
    shortest(|| black_box(compile()).is_some())
}

fn time_process(program: &Path, shader: &Path, level: &str) -> Option<f64> {
    let output = std::env::temp_dir().join("shaderc-rs-benches.spv");
    let mut command = Command::new(program);
    command.arg(shader).args([level, "-o"]).arg(output).stderr(Stdio::null());
    shortest(|| command.status().is_ok_and(|status| status.success()))
}

fn files_under(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    Ok(files)
}

fn microseconds(times: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = times.len() as f64;
    1e6 * (times.map(f64::ln).sum::<f64>() / count).exp()
}

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or("examples".into());
    let binary = std::env::current_exe()?.with_file_name("shaderc-rs");
    let (mut optimised, mut pairs) = (Vec::new(), COMPARISONS.map(|_| Vec::new()));
    for path in files_under(Path::new(&folder))? {
        let Some(&(_, kind, stage)) = STAGES.iter().find(|row| path.extension().is_some_and(|it| it == row.0)) else {
            continue;
        };
        let text = String::from_utf8_lossy(&std::fs::read(&path)?).into_owned();
        optimised.extend(time_library(&text, kind, OptimizationLevel::Performance));
        pairs[0].extend(time_naga(&text, stage).zip(time_library(&text, kind, OptimizationLevel::Zero)));
        for (pairs, level) in pairs[1..].iter_mut().zip(["-O0", "-O"]) {
            pairs.extend(time_process(Path::new("glslc"), &path, level).zip(time_process(&binary, &path, level)));
        }
    }
    println!("{:24}{:>8}{:>12}{:>12}{:>8}", "peer", "shaders", "peer µs", "ours µs", "ratio");
    for (name, pairs) in COMPARISONS.into_iter().zip(pairs) {
        let (theirs, ours) = (microseconds(pairs.iter().map(|it| it.0)), microseconds(pairs.iter().map(|it| it.1)));
        println!("{name:24}{:8}{theirs:12.1}{ours:12.1}{:8.1}", pairs.len(), theirs / ours);
    }
    println!("{:24}{:8}{:12}{:12.1}", "none, library at -O", optimised.len(), "", microseconds(optimised.into_iter()));
    Ok(())
}
