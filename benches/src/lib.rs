//! What the benchmarks share. Every time is the shortest of several runs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use shaderc_rs::{ShaderKind, Source};

/// In seconds; `None` if a run fails.
pub fn shortest(mut run: impl FnMut() -> bool) -> Option<f64> {
    let (begun, mut times) = (Instant::now(), Vec::new());
    while times.len() < 2 || begun.elapsed() < Duration::from_millis(30) {
        let start = Instant::now();
        run().then(|| times.push(start.elapsed().as_secs_f64()))?;
    }
    times.into_iter().reduce(f64::min)
}

/// A file of the release build that the benchmark is part of.
pub fn built(name: impl AsRef<Path>) -> PathBuf {
    std::env::current_exe().expect("the benchmark has a path").with_file_name(name.as_ref())
}

/// A silent run of a program on one input. The output's name follows the flags.
pub fn command(program: &Path, flags: &[&str], input: &Path) -> Command {
    let (mut command, output) = (Command::new(program), std::env::temp_dir().join("shaderc-rs-benches.out"));
    command.args(flags).arg(output).arg(input).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The files under a folder that have one of these extensions.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("a readable folder").into_path());
    paths.filter(|path| extensions.iter().any(|&wanted| path.extension().is_some_and(|it| it == wanted))).collect()
}

pub struct Shader {
    pub path: String,
    text: Vec<u8>,
    kind: ShaderKind,
}

impl Shader {
    pub fn source(&self) -> Source<'_> {
        Source { name: &self.path, text: &self.text, kind: self.kind }
    }
}

/// The shaders under a folder that have one of these extensions.
pub fn shaders_under(folder: &Path, extensions: &[&str]) -> Vec<Shader> {
    let read = |path: PathBuf| Shader {
        text: std::fs::read(&path).expect("a readable file"),
        kind: ShaderKind::from_extension(&path.extension().unwrap_or_default().to_string_lossy()),
        path: path.display().to_string(),
    };
    files_under(folder, extensions).into_iter().map(read).collect()
}

pub fn print_heading() {
    println!("{:36}{:>8}{:>12}{:>12}{:>8}{:>8}", "", "inputs", "peer µs", "ours µs", "ratio", "worst");
}

/// Times both sides on each input, and prints the geometric means over the inputs that both take.
pub fn compare<T>(
    name: &str,
    inputs: &[T],
    mut theirs: impl FnMut(&T) -> Option<f64>,
    mut ours: impl FnMut(&T) -> Option<f64>,
) {
    // Ours goes first, as the quicker way to learn that an input does not count.
    let pairs: Vec<_> =
        inputs.iter().filter_map(|input| ours(input).and_then(|ours| Some([theirs(input)?, ours]))).collect();
    let Some(worst) = pairs.iter().map(|[theirs, ours]| theirs / ours).reduce(f64::min) else {
        return println!("{name:36}{:8}", 0);
    };
    let mean = |side: usize| 1e6 * (pairs.iter().map(|pair| pair[side].ln()).sum::<f64>() / pairs.len() as f64).exp();
    println!("{name:36}{:8}{:12.1}{:12.1}{:8.1}{worst:8.1}", pairs.len(), mean(0), mean(1), mean(0) / mean(1));
}
