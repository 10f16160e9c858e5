//! Times shaders on lavapipe, built with `-O` by glslc and by us.
//!
//! ```sh
//! eval "$(conformance/install-oracles)"
//! cargo run -p shaderc-rs-conformance --features oracles --example time -- heavy.comp heavy.frag
//! ```
//!
//! A shader may use the resources in `conformance::job`. Each buffer is filled with floats from 0 to 1.

use std::path::PathBuf;

use conformance::job::{Job, Launch};
use conformance::oracles::{Lavapipe, glslc};
use conformance::shader::{Build, Shader, Target};
use shaderc_rs::ShaderKind;

const REPEATS: u32 = 20;

fn job(shader: &Shader) -> Job {
    let floats = |count: u32| (0..count).map(|index| ((index * 389 % 1024) as f32 / 1024.0).to_bits()).collect();
    Job {
        launch: if shader.kind() == ShaderKind::Fragment { Launch::Pixels(256) } else { Launch::Workgroups(256) },
        buffers: [floats(1 << 18), floats(1 << 18), floats(1 << 18), floats(1 << 12)],
        specializations: Vec::new(),
    }
}

fn main() -> Result<(), String> {
    let paths = std::env::args_os().skip(1).map(PathBuf::from);
    let shaders: Vec<Shader> = paths.map(|path| Shader::read(&path, Target::ALL[2])).collect();
    println!("{:>10} {:>10} {:>6}", "glslc, µs", "ours, µs", "ratio");
    for (shader, theirs) in shaders.iter().zip(glslc(&shaders, &["-O"])) {
        let time = |module: &[u32]| Lavapipe::lock().time(module, &job(shader), REPEATS).map(|(_, time)| time);
        let (theirs, ours) = (time(&theirs?)?, time(&shader.build(Build::Fast)?)?);
        let ratio = ours.div_duration_f64(theirs);
        println!("{:>10} {:>10} {ratio:>6.2} {}", theirs.as_micros(), ours.as_micros(), shader.name);
    }
    Ok(())
}
