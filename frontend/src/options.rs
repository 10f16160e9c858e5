//! The settings that the front end reads.

use hir::Target;

use crate::{Limits, LintOptions};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub dialect: Dialect,
    /// The shader may be one of several that make up its stage, as OpenGL allows, so it need not have a `main`.
    pub is_partial: bool,
    /// Nobody will read the messages, so no time goes into looking for the name that a mistake meant.
    pub wants_only_verdict: bool,
    pub target: Target,
    pub limits: Limits,
    pub defines: Defines,
    /// Overrides `#version`.
    pub forced_version: Option<(u32, Profile)>,
    /// Stands in for a missing `#version`, in place of the dialect's.
    pub default_version: Option<(u32, Profile)>,
    /// A resource may lack `binding`.
    pub auto_bind_uniforms: bool,
    /// A stage variable may lack `location`.
    pub auto_map_locations: bool,
    /// Loose uniforms and atomic counters are gathered in blocks.
    pub relaxed_vulkan_rules: bool,
    /// Block members are packed as in HLSL.
    pub hlsl_offsets: bool,
    /// Unused and uninitialised variables are reported.
    pub all_warnings: bool,
    pub lints: LintOptions,
}

impl Options {
    /// Whether the target is this version of SPIR-V or a later one.
    #[inline]
    pub(crate) fn has_spirv(&self, first: spv::Version) -> bool {
        let (major, minor) = self.target.spirv;
        spv::Version::new(major, minor) >= first
    }
}

/// Whose rules a shader is written to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// GLSL for SPIR-V, as glslc takes it.
    #[default]
    Vulkan,
    /// Every version and profile that an OpenGL or OpenGL ES driver takes. Without `#version` it is 110.
    OpenGl,
    /// The same, but without `#version` it is ES 100.
    OpenGlEs,
    /// ES 100 and ES 300, with WebGL's restrictions. Without `#version` it is ES 100.
    WebGl,
    /// ES 300, with a `mainImage` function and Shadertoy's inputs.
    Shadertoy,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 5] = [Self::Vulkan, Self::OpenGl, Self::OpenGlEs, Self::WebGl, Self::Shadertoy];

    /// The dialect that `--dialect` means by `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name() == name)
    }

    /// The name that `--dialect` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vulkan => "vulkan",
            Self::OpenGl => "opengl",
            Self::OpenGlEs => "opengl-es",
            Self::WebGl => "webgl",
            Self::Shadertoy => "shadertoy",
        }
    }

    /// Whether it is GLSL as a driver takes it, with no SPIR-V in between.
    #[inline]
    pub fn is_opengl(self) -> bool {
        self != Self::Vulkan
    }
}

/// The word after the number in `#version`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// No word, which means `core` from version 150 on.
    None,
    /// `core`.
    Core,
    /// `compatibility`, which SPIR-V does not support.
    Compatibility,
    /// `es`.
    Es,
}

impl Profile {
    /// The profile that `word` names; the empty word names [`Profile::None`].
    pub fn from_word(word: &str) -> Option<Self> {
        [Self::None, Self::Core, Self::Compatibility, Self::Es].into_iter().find(|profile| profile.word() == word)
    }

    /// The word as `#version` spells it.
    pub fn word(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Core => "core",
            Self::Compatibility => "compatibility",
            Self::Es => "es",
        }
    }
}

/// Macros defined outside the source, kept as the `#define` lines that every compile reads.
#[derive(Clone, Debug, Default)]
pub struct Defines {
    text: String,
    /// Each macro's name, and the length of its line in `text`.
    lines: Vec<(String, usize)>,
}

impl Defines {
    /// Defines `name`, which may have a parameter list, in place of any earlier definition. With no value, it only
    /// drops the earlier one.
    pub fn set_or_remove(&mut self, name: &str, value: Option<&str>) {
        if let Some(earlier) = self.lines.iter().position(|(defined, _)| defined == name) {
            let start: usize = self.lines[..earlier].iter().map(|(_, length)| length).sum();
            self.text.drain(start..start + self.lines.remove(earlier).1);
        }
        let Some(value) = value else { return };
        // The space keeps a backslash at the end of the value from joining the next definition to this one.
        let line = format!("#define {name} {value} \n");
        self.lines.push((name.to_owned(), line.len()));
        self.text += &line;
    }

    /// Adds lines of any kind, such as `#undef`.
    pub fn append(&mut self, text: &str) {
        let lines = format!("{text} \n");
        // No macro's name has a line end.
        self.lines.push(("\n".to_owned(), lines.len()));
        self.text += &lines;
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}
