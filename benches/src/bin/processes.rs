//! Times the `shaderc-rs` binary in each mode beside its peer, on every shader and `.spv` file in a folder.
//!
//! `cargo build --release --workspace && target/release/processes FOLDER`
//!
//! The peers are taken from `PATH`, and one that is missing gives an empty row.

use std::path::{Path, PathBuf};

use shaderc_rs_benches::{built, command, compare, files_under, print_heading, shortest};

const SHADERS: &[&str] = &["vert", "frag", "comp"];

/// The inputs' extensions, the exit status that counts, our flags, and the peer with its flags.
type Mode = (&'static [&'static str], i32, &'static [&'static str], &'static str, &'static [&'static str]);

const MODES: &[(&str, Mode)] = &[
    ("-O0", (SHADERS, 0, &["-O0", "-o"], "glslc", &["-O0", "-o"])),
    ("-O", (SHADERS, 0, &["-O", "-o"], "glslc", &["-O", "-o"])),
    ("-E", (SHADERS, 0, &["-E", "-o"], "glslc", &["-E", "-o"])),
    ("-S", (SHADERS, 0, &["-S", "-o"], "glslc", &["-S", "-o"])),
    ("-g", (SHADERS, 0, &["-g", "-o"], "glslc", &["-g", "-o"])),
    ("-gVS", (SHADERS, 0, &["-gVS", "-o"], "glslang", &["-V", "-gVS", "-o"])),
    // glslc is only the first half of the way to another language, or to generated types.
    ("--emit=wgsl", (SHADERS, 0, &["--emit=wgsl", "-o"], "glslc", &["-O", "-o"])),
    ("--emit=msl", (SHADERS, 0, &["--emit=msl", "-o"], "glslc", &["-O", "-o"])),
    ("--emit=hlsl", (SHADERS, 0, &["--emit=hlsl", "-o"], "glslc", &["-O", "-o"])),
    ("--emit=glsl460", (SHADERS, 0, &["--emit=glsl460", "-o"], "glslc", &["-O", "-o"])),
    ("--dialect=opengl", (SHADERS, 0, &["--dialect=opengl", "-o"], "glslang", &["-G", "--aml", "--amb", "-o"])),
    ("Rust types", (SHADERS, 0, &["reflect", "--emit=rust", "-o"], "glslc", &["-O0", "-o"])),
    ("a compile that fails", (SHADERS, 1, &["-O", "-o"], "glslc", &["-O", "-o"])),
    ("opt -O", (&["spv"], 0, &["opt", "-O", "-o"], "spirv-opt", &["-O", "-o"])),
    ("glslang -V", (SHADERS, 0, &["glslang", "-V", "-o"], "glslang", &["-V", "-o"])),
    ("glslang -V -Os", (SHADERS, 0, &["glslang", "-V", "-Os", "-o"], "glslang", &["-V", "-Os", "-o"])),
    ("spirv-opt -O", (&["spv"], 0, &["spirv-opt", "-O", "-o"], "spirv-opt", &["-O", "-o"])),
    ("reflect", (&["spv"], 0, &["reflect", "--json", "-o"], "spirv-cross", &["--reflect", "--output"])),
];

fn time(program: &Path, flags: &[&str], input: &Path, status: i32) -> Option<f64> {
    let mut command = command(program, flags, input);
    shortest(|| command.status().is_ok_and(|exit| exit.code() == Some(status)))
}

fn main() {
    let folder = std::env::args_os().nth(1).map_or("examples".into(), PathBuf::from);
    print_heading();
    for &(name, (extensions, status, our_flags, peer, peer_flags)) in MODES {
        let ours = |input: &PathBuf| time(&built("shaderc-rs"), our_flags, input, status);
        let theirs = |input: &PathBuf| time(peer.as_ref(), peer_flags, input, status);
        compare(&format!("{name}, beside {peer}"), &files_under(&folder, extensions), theirs, ours);
    }
}
