//! A shader under test, and the ways to build it.

use std::fs;
use std::path::{Path, PathBuf};

use shaderc_rs::{
    Compilation, CompileOptions, Compiler, EnvVersion, Format, OptimizationLevel, ShaderKind, Source, TargetEnv,
};

/// A version of an API, with the name that glslc and spirv-val know it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub name: &'static str,
    version: EnvVersion,
}

impl Target {
    /// One for each version of SPIR-V that Vulkan selects: 1.0, 1.3, 1.5 and 1.6.
    pub const ALL: [Target; 4] = [
        Target { name: "vulkan1.0", version: EnvVersion::Vulkan1_0 },
        Target { name: "vulkan1.1", version: EnvVersion::Vulkan1_1 },
        Target { name: "vulkan1.2", version: EnvVersion::Vulkan1_2 },
        Target { name: "vulkan1.3", version: EnvVersion::Vulkan1_3 },
    ];

    pub const OPENGL: Target = Target { name: "opengl4.5", version: EnvVersion::OpenGL4_5 };
}

/// `-fauto-bind-uniforms -fauto-map-locations`.
pub fn place_automatically(options: &mut CompileOptions<'_>) {
    options.set_auto_bind_uniforms(true);
    options.set_auto_map_locations(true);
}

/// A way to build a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// `-O0`.
    Plain,
    /// `-O`.
    Fast,
    /// `-Os`.
    Small,
    /// `-O -g`.
    FastWithDebugInfo,
    /// `-O0`, and then `opt -O` on the binary.
    Reoptimized,
}

impl Build {
    pub const ALL: [Build; 5] = [Build::Plain, Build::Fast, Build::Small, Build::FastWithDebugInfo, Build::Reoptimized];
}

/// Source text, with a name whose extension gives its stage.
#[derive(Clone, Debug)]
pub struct Shader {
    pub name: String,
    pub text: String,
    pub target: Target,
}

impl Shader {
    pub fn read(path: &Path, target: Target) -> Shader {
        let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Shader { name: path.display().to_string(), text: String::from_utf8_lossy(&bytes).into_owned(), target }
    }

    pub fn kind(&self) -> ShaderKind {
        stage_of(Path::new(&self.name)).unwrap_or(ShaderKind::InferFromSource)
    }

    pub fn with_text(&self, text: String) -> Shader {
        Shader { name: self.name.clone(), text, target: self.target }
    }

    /// The module, or the messages.
    pub fn build(&self, build: Build) -> Result<Vec<u32>, String> {
        self.build_with(build, |_| {})
    }

    /// The same, with further options.
    pub fn build_with(&self, build: Build, adjust: impl Fn(&mut CompileOptions<'_>)) -> Result<Vec<u32>, String> {
        let module = words(self.compile_with(Format::Spirv, build, adjust))?;
        if build == Build::Reoptimized { self.optimize(&module) } else { Ok(module) }
    }

    /// Runs `opt -O` on a module for this shader's target.
    pub fn optimize(&self, module: &[u32]) -> Result<Vec<u32>, String> {
        let bytes = bytemuck::cast_slice(module);
        words(Compiler::default().optimize(&self.name, bytes, Format::Spirv, &self.options(Build::Fast)))
    }

    pub fn compile(&self, format: Format, build: Build) -> Compilation {
        self.compile_with(format, build, |_| {})
    }

    pub fn compile_with(&self, format: Format, build: Build, adjust: impl Fn(&mut CompileOptions<'_>)) -> Compilation {
        let mut options = self.options(build);
        adjust(&mut options);
        let source = Source { name: &self.name, text: self.text.as_bytes(), kind: self.kind() };
        Compiler::default().compile(source, format, &options)
    }

    pub(crate) fn options(&self, build: Build) -> CompileOptions<'static> {
        let mut options = CompileOptions::default();
        let api = if self.target == Target::OPENGL { TargetEnv::OpenGL } else { TargetEnv::Vulkan };
        options.set_target_env(api, self.target.version as u32);
        options.set_include_directories(Vec::<PathBuf>::new());
        options.set_optimization_level(match build {
            Build::Plain | Build::Reoptimized => OptimizationLevel::Zero,
            Build::Fast | Build::FastWithDebugInfo => OptimizationLevel::Performance,
            Build::Small => OptimizationLevel::Size,
        });
        if build == Build::FastWithDebugInfo {
            options.set_generate_debug_info();
        }
        options
    }
}

fn words(compilation: Compilation) -> Result<Vec<u32>, String> {
    compilation.into_result().map(|artifact| artifact.as_binary().to_vec()).map_err(|error| error.to_string())
}

fn stage_of(path: &Path) -> Option<ShaderKind> {
    ShaderKind::from_name(path.extension()?.to_str()?)
}

/// The shaders anywhere under `folder`, in order of path.
pub fn shaders_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("a readable folder").path()).collect();
    paths.sort();
    let mut shaders = Vec::new();
    for path in paths {
        if path.is_dir() && !path.ends_with("target") && !path.ends_with(".git") {
            shaders.extend(shaders_under(&path));
        } else if stage_of(&path).is_some() {
            shaders.push(path);
        }
    }
    shaders
}
