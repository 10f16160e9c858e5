//! Times library calls beside naga, libshaderc, SPIRV-Tools and SPIRV-Cross, on each shader and `.spv` in a folder.
//!
//! `cargo build --release --workspace && target/release/libraries FOLDER [LIBRARY_FOLDER]`
//!
//! `LIBRARY_FOLDER` holds the shared libraries `shaderc` and `SPIRV-Tools-opt`. `spirv-cross-c-shared` is taken
//! from there or from the system. No include is resolved.

mod foreign;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::thread;

use libloading::library_filename;
use naga::{ShaderStage, back, front::glsl, valid};
use shaderc_rs::{CompileOptions, Compiler, Format, OptimizationLevel, ShaderKind, Source, words_from_bytes};
use shaderc_rs_benches::{built, compare, files_under, print_heading, shortest};

use crate::foreign::{Backend, Shaderc, SpirvCross, SpirvTools};

/// In the order of `shaderc_shader_kind`.
const STAGES: [(&str, ShaderKind, ShaderStage); 3] = [
    ("vert", ShaderKind::Vertex, ShaderStage::Vertex),
    ("frag", ShaderKind::Fragment, ShaderStage::Fragment),
    ("comp", ShaderKind::Compute, ShaderStage::Compute),
];

struct Shader {
    text: String,
    /// A row of [`STAGES`].
    stage: usize,
}

impl Shader {
    fn compiles(&self, format: Format, options: &CompileOptions<'_>) -> bool {
        let source = Source { name: "shader", text: self.text.as_bytes(), kind: STAGES[self.stage].1 };
        black_box(Compiler::default().compile(source, format, options)).output.is_ok()
    }
}

fn read(path: &Path) -> Vec<u8> {
    std::fs::read(path).expect("a readable file")
}

fn options(level: OptimizationLevel) -> CompileOptions<'static> {
    let mut options = CompileOptions::default();
    options.set_optimization_level(level);
    options
}

fn time_compile(shader: &Shader, format: Format, level: OptimizationLevel) -> Option<f64> {
    let options = options(level);
    shortest(|| shader.compiles(format, &options))
}

fn time_opt(module: &[u8]) -> Option<f64> {
    let options = options(OptimizationLevel::Performance);
    shortest(|| black_box(Compiler::default().optimize("module", module, Format::Spirv, &options)).output.is_ok())
}

fn time_naga<T>(shader: &Shader, write: impl Fn(&naga::Module, &valid::ModuleInfo) -> Option<T>) -> Option<f64> {
    let mut frontend = glsl::Frontend::default();
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::all());
    let mut compile = || {
        let module = frontend.parse(&STAGES[shader.stage].2.into(), &shader.text).ok()?;
        write(&module, &validator.validate(&module).ok()?)
    };
    shortest(|| black_box(compile()).is_some())
}

fn beside_naga(shaders: &[Shader]) {
    let spirv =
        |it: &_| time_naga(it, |module, info| back::spv::write_vec(module, info, &Default::default(), None).ok());
    compare("-O0, beside naga", shaders, spirv, |it| time_compile(it, Format::Spirv, OptimizationLevel::Zero));
    let flags = back::wgsl::WriterFlags::empty();
    let wgsl = |it: &_| time_naga(it, |module, info| back::wgsl::write_string(module, info, flags).ok());
    compare("WGSL, beside naga", shaders, wgsl, |it| time_compile(it, Format::Wgsl, OptimizationLevel::Zero));
}

/// The same two shares of work, one after the other and then at once.
fn beside_one_thread(shaders: &[Shader]) {
    const SHARE: usize = 1000;
    const TRIALS: usize = 20;
    let share = || {
        let options = options(OptimizationLevel::Performance);
        shaders.iter().cycle().take(SHARE).filter(|shader| shader.compiles(Format::Spirv, &options)).count() > 0
    };
    let at_once = || thread::scope(|scope| [scope.spawn(share), scope.spawn(share)].map(|it| it.join().unwrap()));
    let best = |run: &dyn Fn() -> bool| (0..TRIALS).filter_map(|_| shortest(run)).reduce(f64::min);
    let (one, two) = (|| (0..2).all(|_| share()), || at_once() == [true; 2]);
    compare("two threads, beside one", &[()], |()| best(&one), |()| best(&two));
}

fn beside_libshaderc(shaders: &[Shader], theirs: &Shaderc, ours: &Shaderc) {
    for (flag, level) in [("-O0", OptimizationLevel::Zero), ("-O", OptimizationLevel::Performance)] {
        let peer = |shader: &Shader| theirs.time(shader, level);
        compare(&format!("{flag}, beside libshaderc"), shaders, peer, |it| time_compile(it, Format::Spirv, level));
        compare(&format!("{flag} from C, beside libshaderc"), shaders, peer, |it| ours.time(it, level));
    }
}

fn beside_spirv_cross(shaders: &[Shader], shaderc: &Shaderc, cross: &SpirvCross) {
    let level = OptimizationLevel::Performance;
    for (name, format, backend) in
        [("HLSL", Format::Hlsl, Backend::HLSL_62), ("GLSL", Format::Glsl460, Backend::GLSL_460)]
    {
        let peer = |shader: &Shader| shaderc.time_with(shader, level, |words| cross.translates(words, backend));
        compare(&format!("{name} at -O, beside SPIRV-Cross"), shaders, peer, |it| time_compile(it, format, level));
    }
}

fn main() -> Result<(), libloading::Error> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = arguments.next().unwrap_or("examples".into());
    let of_stage = |stage: usize| {
        let shader = move |path: PathBuf| Shader { text: String::from_utf8_lossy(&read(&path)).into_owned(), stage };
        files_under(&folder, &[STAGES[stage].0]).into_iter().map(shader)
    };
    let shaders: Vec<_> = (0..STAGES.len()).flat_map(of_stage).collect();
    print_heading();
    beside_naga(&shaders);
    beside_one_thread(&shaders);

    let Some(libraries) = arguments.next() else { return Ok(()) };
    let theirs = Shaderc::open(&libraries.join(library_filename("shaderc")))?;
    beside_libshaderc(&shaders, &theirs, &Shaderc::open(&built(library_filename("shaderc_shared")))?);

    let tools = SpirvTools::open(&libraries.join(library_filename("SPIRV-Tools-opt")))?;
    let modules: Vec<_> = files_under(&folder, &["spv"]).iter().map(|path| read(path)).collect();
    compare("opt, beside SPIRV-Tools", &modules, |it| tools.time(&words_from_bytes(it).ok()?), |it| time_opt(it));

    let name = library_filename("spirv-cross-c-shared");
    let beside_others = libraries.join(&name);
    let cross = SpirvCross::open(if beside_others.exists() { &beside_others } else { Path::new(&name) })?;
    beside_spirv_cross(&shaders, &theirs, &cross);
    Ok(())
}
