//! Times every shader in a folder: this library beside naga, and the `shaderc-rs` binary beside glslc.
//!
//! `cargo build --release && cargo run --release -p shaderc-rs-benches --bin folder -- FOLDER`
//!
//! Each figure is a geometric mean over the shaders that both sides compile. glslc is taken from `PATH`.

use std::hint::black_box;
use std::path::Path;

use naga::{ShaderStage, back::spv, front::glsl, valid};
use shaderc_rs::{CompileOptions, Compiler, OptimizationLevel, ShaderKind};
use shaderc_rs_benches::{compile_command, our_binary, shortest};

const STAGES: [(&str, ShaderKind, ShaderStage); 3] = [
    ("vert", ShaderKind::Vertex, ShaderStage::Vertex),
    ("frag", ShaderKind::Fragment, ShaderStage::Fragment),
    ("comp", ShaderKind::Compute, ShaderStage::Compute),
];
const FLAGS: [&str; 5] = ["-O0", "-O", "-E", "-S", "-g"];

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

fn time_process(program: &Path, shader: &Path, flag: &str) -> Option<f64> {
    let mut command = compile_command(program, shader, flag);
    shortest(|| command.status().is_ok_and(|status| status.success()))
}

fn print_row(name: &str, pairs: &[(f64, f64)]) {
    let (theirs, ours) = (microseconds(pairs.iter().map(|it| it.0)), microseconds(pairs.iter().map(|it| it.1)));
    println!("{name:24}{:8}{theirs:12.1}{ours:12.1}{:8.1}", pairs.len(), theirs / ours);
}

fn microseconds(times: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = times.len() as f64;
    1e6 * (times.map(f64::ln).sum::<f64>() / count).exp()
}

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or("examples".into());
    let binary = our_binary();
    let (mut optimised, mut beside_naga, mut beside_glslc) = (Vec::new(), Vec::new(), FLAGS.map(|_| Vec::new()));
    for path in walkdir::WalkDir::new(folder) {
        let path = path?.into_path();
        let Some(&(_, kind, stage)) = STAGES.iter().find(|row| path.extension().is_some_and(|it| it == row.0)) else {
            continue;
        };
        let text = String::from_utf8_lossy(&std::fs::read(&path)?).into_owned();
        optimised.extend(time_library(&text, kind, OptimizationLevel::Performance));
        beside_naga.extend(time_naga(&text, stage).zip(time_library(&text, kind, OptimizationLevel::Zero)));
        for (pairs, flag) in beside_glslc.iter_mut().zip(FLAGS) {
            pairs.extend(time_process(Path::new("glslc"), &path, flag).zip(time_process(&binary, &path, flag)));
        }
    }
    println!("{:24}{:>8}{:>12}{:>12}{:>8}", "", "shaders", "peer µs", "ours µs", "ratio");
    println!("{:24}{:8}{:12}{:12.1}", "library -O", optimised.len(), "", microseconds(optimised.into_iter()));
    print_row("library -O0, naga", &beside_naga);
    for (flag, pairs) in FLAGS.into_iter().zip(beside_glslc) {
        print_row(&format!("process {flag}, glslc"), &pairs);
    }
    Ok(())
}
