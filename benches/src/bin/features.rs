//! Times each output format and each other use of the library beside a plain `-O0` compile of the same shader, in
//! process, on every shader under a folder. No include is resolved.
//!
//! `cargo build --release --workspace && target/release/features FOLDER`
//!
//! The feature stands in the peer's column, so the ratio is what it costs. A dialect's row has the shaders that it takes.

use std::hint::black_box;
use std::path::PathBuf;

use shaderc_rs::host_types::Generator;
use shaderc_rs::{CompileOptions, Compiler, Dialect, Format, OptimizationLevel, Source, glslang};
use shaderc_rs_benches::{Shader, compare, print_heading, shaders_under, shortest};

type Configure = fn(&mut CompileOptions<'static>);

/// What a compile to SPIR-V may be asked for besides.
const SETTINGS: &[(&str, Configure)] = &[
    ("-O", |it| it.set_optimization_level(OptimizationLevel::Performance)),
    ("-Os", |it| it.set_optimization_level(OptimizationLevel::Size)),
    ("-g", CompileOptions::set_generate_debug_info),
    ("-gVS", CompileOptions::set_generate_nonsemantic_debug_info),
    ("-Wlints", CompileOptions::set_lints),
    ("reflection", |it| it.set_reflect(true)),
];

const DIALECTS: [Dialect; 4] = [Dialect::OpenGl, Dialect::OpenGlEs, Dialect::WebGl, Dialect::Shadertoy];

fn options(configure: impl FnOnce(&mut CompileOptions<'static>)) -> CompileOptions<'static> {
    let mut options = CompileOptions::default();
    configure(&mut options);
    options
}

fn compiles(source: Source<'_>, format: Format, options: &CompileOptions<'_>) -> bool {
    black_box(Compiler::default().compile(source, format, options)).output.is_ok()
}

fn generates(source: Source<'_>, generator: &Generator, options: &CompileOptions<'_>) -> bool {
    let Some(Ok(reflection)) = Compiler::default().compile(source, Format::Spirv, options).reflection else {
        return false;
    };
    black_box(generator.generate(&[(source.name, &reflection)])).is_ok()
}

fn beside(name: &str, shaders: &[Shader], feature: impl Fn(Source<'_>) -> bool, base: impl Fn(Source<'_>) -> bool) {
    compare(name, shaders, |it| shortest(|| feature(it.source())), |it| shortest(|| base(it.source())));
}

fn main() {
    let folder = std::env::args_os().nth(1).map_or("examples".into(), PathBuf::from);
    let (shaders, plain) = (shaders_under(&folder, &["vert", "frag", "comp"]), CompileOptions::default());
    let row = |name: &str, feature: &dyn Fn(Source<'_>) -> bool| {
        beside(name, &shaders, feature, |source| compiles(source, Format::Spirv, &plain));
    };
    print_heading();
    for (name, format) in Format::names().filter_map(|name| Some((name, Format::from_name(name)?))) {
        row(&format!("--emit={name}"), &|source| compiles(source, format, &plain));
    }
    for &(name, configure) in SETTINGS {
        let options = options(configure);
        row(name, &|source| compiles(source, Format::Spirv, &options));
    }
    let reflecting = options(|it| it.set_reflect(true));
    for (name, generator) in [("Rust types", Generator::rust()), ("C types", Generator::c())] {
        row(name, &|source| generates(source, &generator, &reflecting));
    }
    row("check", &|source| black_box(Compiler::default().check(source, &plain)).output.is_ok());
    row("link of one stage", &|source| {
        black_box(Compiler::default().link(&[source], Format::Spirv, &plain)).succeeded()
    });
    row("glslang's compile", &|source| black_box(glslang::compile(&[source], Format::Spirv, &plain)).output.is_ok());
    // Vulkan takes few of these shaders, so porting one is held against checking it.
    for dialect in DIALECTS {
        let options = options(|it| it.set_dialect(dialect));
        let checks = |source: Source<'_>| black_box(Compiler::default().check(source, &options)).output.is_ok();
        beside(&format!("{dialect:?}, beside its check"), &shaders, |it| compiles(it, Format::Spirv, &options), checks);
    }
}
