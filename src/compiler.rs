//! The entry points.

use frontend::NoIncludes;
use ir::spv::MAGIC_NUMBER;

use crate::settings::Settings;
use crate::{Compilation, CompilationArtifact, CompileOptions, Dialect, Format, Result, ShaderKind, pipeline};

/// Compiles shaders. It holds nothing, so it is free to make and can be shared between threads.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Compiler;

/// A shader to compile.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// Its name in messages, and the file that its includes are relative to.
    pub name: &'a str,
    /// GLSL, in which comments may hold any bytes. Under [`ShaderKind::SpirvAssembly`], SPIR-V assembly.
    pub text: &'a [u8],
    /// Its stage.
    pub kind: ShaderKind,
}

impl Source<'_> {
    /// Whether it starts as a SPIR-V binary does, in either byte order.
    pub(crate) fn has_magic_number(&self) -> bool {
        self.text.starts_with(&MAGIC_NUMBER.to_le_bytes()) || self.text.starts_with(&MAGIC_NUMBER.to_be_bytes())
    }
}

impl Compiler {
    /// Makes a compiler. It never fails: the `Result` is the `shaderc` crate's.
    pub fn new() -> Result<Self> {
        Ok(Self)
    }

    /// Compiles a shader to any format. The other methods are short forms of this one.
    ///
    /// ```
    /// use shaderc_rs::{CompileOptions, Compiler, Format, ShaderKind, Source};
    ///
    /// let text = b"#version 450\nvoid main() { gl_Position = missing; }";
    /// let source = Source { name: "broken.vert", text, kind: ShaderKind::Vertex };
    /// let compilation = Compiler::default().compile(source, Format::Spirv, &CompileOptions::default());
    /// assert!(compilation.output.is_err());
    /// assert_eq!(compilation.messages[0].labels[0].columns, 29..36);
    /// ```
    pub fn compile(&self, source: Source<'_>, format: Format, options: &CompileOptions<'_>) -> Compilation {
        match &options.include_callback {
            Some(callback) => pipeline::run(source, format, &options.settings, &**callback),
            None => compile_without_callback(source, format, &options.settings),
        }
    }

    /// Runs only the front end, by the rules of the options' [`Dialect`](crate::Dialect). A shader that passes has empty text for its output.
    ///
    /// As for an OpenGL driver, a shader in one of OpenGL's dialects may leave `main` to another of its stage.
    ///
    /// ```
    /// use shaderc_rs::{CompileOptions, Compiler, Dialect, ShaderKind, Source};
    ///
    /// let mut options = CompileOptions::default();
    /// options.set_dialect(Dialect::WebGl);
    /// let source = Source { name: "red.frag", text: b"void main() { gl_FragColor = vec4(1, 0, 0, 1); }", kind: ShaderKind::Fragment };
    /// assert!(Compiler::default().check(source, &options).output.is_ok());
    /// ```
    pub fn check(&self, source: Source<'_>, options: &CompileOptions<'_>) -> Compilation {
        let mut options = options.clone();
        options.settings.only_checks = true;
        options.settings.frontend.lints = options.settings.frontend.lints.on_by_default();
        options.settings.frontend.is_partial =
            matches!(options.settings.frontend.dialect, Dialect::OpenGl | Dialect::OpenGlEs);
        self.compile(source, Format::Hir, &options)
    }

    /// Compiles several shaders, on every core unless the options have an include callback.
    #[cfg(feature = "files")]
    pub fn compile_each(
        &self,
        sources: &[Source<'_>],
        format: Format,
        options: &CompileOptions<'_>,
    ) -> Vec<Compilation> {
        if options.include_callback.is_some() {
            return sources.iter().map(|&source| self.compile(source, format, options)).collect();
        }
        let settings = &options.settings;
        crate::parallel::map(sources, None, |&source| compile_without_callback(source, format, settings))
    }

    /// Optimises a SPIR-V module from any compiler, given as binary or as assembly. `name` is for messages.
    pub fn optimize(&self, name: &str, module: &[u8], format: Format, options: &CompileOptions<'_>) -> Compilation {
        pipeline::optimize_foreign(name, module, format, &options.settings)
    }

    fn compile_text(
        &self,
        name: &str,
        text: &str,
        kind: ShaderKind,
        format: Format,
        options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        let source = Source { name, text: text.as_bytes(), kind };
        match options {
            Some(options) => self.compile(source, format, options).into_result(),
            None => self.compile(source, format, &CompileOptions::default()).into_result(),
        }
    }

    /// Compiles GLSL to SPIR-V words. As in libshaderc, a GLSL entry point is called `main` whatever name is passed.
    pub fn compile_into_spirv(
        &self,
        source_text: &str,
        shader_kind: ShaderKind,
        input_file_name: &str,
        _entry_point_name: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        self.compile_text(input_file_name, source_text, shader_kind, Format::Spirv, additional_options)
    }

    /// Compiles GLSL to SPIR-V assembly.
    pub fn compile_into_spirv_assembly(
        &self,
        source_text: &str,
        shader_kind: ShaderKind,
        input_file_name: &str,
        _entry_point_name: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        self.compile_text(input_file_name, source_text, shader_kind, Format::Assembly, additional_options)
    }

    /// Runs only the preprocessor.
    ///
    /// ```
    /// let source = "#version 450\n#define TWICE(x) (x + x)\nint i = TWICE(2);\n";
    /// let text = shaderc_rs::Compiler::new()?.preprocess(source, "twice.glsl", "main", None)?.as_text();
    /// assert_eq!(text, "#version 450\n\nint i = (2 + 2);\n");
    /// # Ok::<(), shaderc_rs::Error>(())
    /// ```
    pub fn preprocess(
        &self,
        source_text: &str,
        input_file_name: &str,
        _entry_point_name: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        let kind = ShaderKind::InferFromSource;
        self.compile_text(input_file_name, source_text, kind, Format::Preprocessed, additional_options)
    }

    /// Turns SPIR-V assembly into words, without checking or optimising it.
    pub fn assemble(
        &self,
        source_assembly: &str,
        additional_options: Option<&CompileOptions<'_>>,
    ) -> Result<CompilationArtifact> {
        self.compile_text("assembly", source_assembly, ShaderKind::SpirvAssembly, Format::Spirv, additional_options)
    }
}

fn compile_without_callback(source: Source<'_>, format: Format, settings: &Settings) -> Compilation {
    #[cfg(feature = "files")]
    if let Some(files) = &settings.files {
        return files.compile(source, format, settings);
    }
    pipeline::run(source, format, settings, &NoIncludes)
}
