//! Linking the stages of a program.

use std::rc::Rc;
use std::sync::Arc;

use frontend::{Message, NoIncludes};
use reflect::PipelineLayout;

use crate::pipeline::link::{self, Code};
use crate::{Compilation, CompileOptions, Compiler, Failure, Format, Settings, Source};

/// A stage that has been read and checked by itself, with the options that it will be linked under.
/// A clone can go into another program.
#[derive(Clone)]
#[must_use]
pub struct ParsedShader {
    pub(crate) name: String,
    pub(crate) settings: Arc<Settings>,
    pub(crate) code: Result<Code, Failure>,
    pub(crate) sources: Rc<frontend::Sources>,
    pub(crate) messages: Vec<Message>,
    pub(crate) missing_files: Vec<String>,
}

impl ParsedShader {
    /// Why it cannot be linked, if it cannot.
    pub fn failure(&self) -> Option<Failure> {
        self.code.as_ref().err().copied()
    }

    /// Its errors and warnings. A [`Program`] has them again.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }
}

/// The outcome of linking.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Program {
    /// One for each shader, in the order in which they were given. Either all have an output or none has.
    /// A mismatch is among the messages of the later stage.
    pub stages: Vec<Compilation>,
    /// The layout that serves all stages, if they linked and [`set_reflect`](CompileOptions::set_reflect) is on.
    pub layout: Option<PipelineLayout>,
}

impl Program {
    /// Whether every stage has an output.
    pub fn succeeded(&self) -> bool {
        self.stages.iter().all(|stage| stage.output.is_ok())
    }

    /// The errors and warnings of all stages.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.stages.iter().flat_map(|stage| &stage.messages)
    }
}

impl Compiler {
    /// Compiles the stages of one program together. They come in any order, and each is GLSL, SPIR-V assembly or the
    /// bytes of a SPIR-V file. The outputs work only with each other.
    ///
    /// ```
    /// use shaderc_rs::{CompileOptions, Compiler, Format, ShaderKind, Source};
    ///
    /// let vertex = b"#version 450\nin vec4 at; out vec2 uv; void main() { gl_Position = at; uv = at.xy; }";
    /// let fragment = b"#version 450\nin vec2 uv; out vec4 color; void main() { color = uv.xyxy; }";
    /// let sources = [
    ///     Source { name: "a.vert", text: vertex, kind: ShaderKind::Vertex },
    ///     Source { name: "b.frag", text: fragment, kind: ShaderKind::Fragment },
    /// ];
    /// let program = Compiler::default().link(&sources, Format::Spirv, &CompileOptions::default());
    /// assert!(program.succeeded());
    /// ```
    pub fn link(&self, sources: &[Source<'_>], format: Format, options: &CompileOptions<'_>) -> Program {
        let settings = Arc::new(options.settings.clone());
        let shaders = sources.iter().map(|&source| parse(source, settings.clone(), options));
        self.link_parsed(shaders.collect(), format)
    }

    /// The first half of [`link`](Self::link), for a stage with options of its own or in several programs.
    pub fn parse(&self, source: Source<'_>, options: &CompileOptions<'_>) -> ParsedShader {
        parse(source, Arc::new(options.settings.clone()), options)
    }

    /// The second half of [`link`](Self::link). Work moves between two stages only if both are optimised.
    pub fn link_parsed(&self, shaders: Vec<ParsedShader>, format: Format) -> Program {
        link::link(shaders, format)
    }

    /// Matches and checks the stages, and neither optimises nor writes them. They link if no message is an error.
    pub fn check_link(&self, shaders: Vec<ParsedShader>) -> Vec<Message> {
        link::check(shaders)
    }
}

fn parse(source: Source<'_>, settings: Arc<Settings>, options: &CompileOptions<'_>) -> ParsedShader {
    if let Some(callback) = &options.include_callback {
        return link::parse(source, settings, &**callback);
    }
    #[cfg(feature = "files")]
    if let Some(files) = &options.settings.files {
        let (shader, missing_files) = files.read_for(|reader| link::parse(source, settings, reader));
        return ParsedShader { missing_files, ..shader };
    }
    link::parse(source, settings, &NoIncludes)
}
