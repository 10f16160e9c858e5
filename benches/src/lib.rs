//! What the benchmarks share. Every time is the shortest of several runs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// In seconds; `None` if a run fails.
pub fn shortest(mut run: impl FnMut() -> bool) -> Option<f64> {
    let (begun, mut times) = (Instant::now(), Vec::new());
    while times.len() < 2 || begun.elapsed() < Duration::from_millis(30) {
        let start = Instant::now();
        run().then(|| times.push(start.elapsed().as_secs_f64()))?;
    }
    times.into_iter().reduce(f64::min)
}

/// The `shaderc-rs` binary that was built beside the benchmark.
pub fn our_binary() -> PathBuf {
    std::env::current_exe().expect("the benchmark has a path").with_file_name("shaderc-rs")
}

/// A silent run of a compiler with glslc's command line.
pub fn compile_command(program: &Path, shader: &Path, flag: &str) -> Command {
    let mut command = Command::new(program);
    command
        .arg(shader)
        .args([flag, "-o"])
        .arg(std::env::temp_dir().join("shaderc-rs-benches.out"))
        .stderr(Stdio::null());
    command
}
