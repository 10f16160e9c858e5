//! Times linking at `-O` beside compiling the same two stages one at a time, in process. It takes each vertex shader
//! under a folder with each fragment shader beside it that fits.
//!
//! `cargo build --release --workspace && target/release/linking FOLDER`
//!
//! Linking stands in the peer's column, so the ratio is what it costs.

use std::path::{Path, PathBuf};

use shaderc_rs::{CompileOptions, Compiler, Format, OptimizationLevel, Source};
use shaderc_rs_benches::{compare, print_heading, shaders_under, shortest};

fn main() {
    let folder = std::env::args_os().nth(1).map_or("examples".into(), PathBuf::from);
    let (vertices, fragments) = (shaders_under(&folder, &["vert"]), shaders_under(&folder, &["frag"]));
    let mut pairs = Vec::new();
    for vertex in &vertices {
        for fragment in fragments.iter().filter(|it| Path::new(&it.path).parent() == Path::new(&vertex.path).parent()) {
            pairs.push([vertex.source(), fragment.source()]);
        }
    }
    let (compiler, mut options) = (Compiler::default(), CompileOptions::default());
    options.set_optimization_level(OptimizationLevel::Performance);
    options.set_include_directories(Vec::<PathBuf>::new());
    let compiles = |&source: &Source<'_>| compiler.compile(source, Format::Spirv, &options).output.is_ok();
    let separate = |pair: &[Source<'_>; 2]| shortest(|| pair.iter().all(compiles));
    let linked = |pair: &[Source<'_>; 2]| shortest(|| compiler.link(pair, Format::Spirv, &options).succeeded());
    print_heading();
    compare("separate compiles, beside linking", &pairs, linked, separate);
}
