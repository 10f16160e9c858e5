//! The `shaderc` crate 0.8, implemented by shaderc-rs. It differs from 0.10 in returning `Option` for `Result`.

use std::ops::{Deref, DerefMut};

pub use shaderc_rs::*;

/// See [`shaderc_rs::CompileOptions`], whose setters it has.
pub struct CompileOptions<'a>(shaderc_rs::CompileOptions<'a>);

impl CompileOptions<'_> {
    /// The default options.
    pub fn new() -> Option<Self> {
        Some(Self(Default::default()))
    }

    /// A copy of the options.
    #[allow(clippy::should_implement_trait, reason = "this is the signature in version 0.8")]
    pub fn clone(&self) -> Option<Self> {
        Some(Self(self.0.clone()))
    }
}

impl<'a> Deref for CompileOptions<'a> {
    type Target = shaderc_rs::CompileOptions<'a>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for CompileOptions<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// See [`shaderc_rs::Compiler`].
#[derive(Debug)]
pub struct Compiler(shaderc_rs::Compiler);

macro_rules! forward {
    ($($method:ident($($parameter:ident: $type:ty),*);)*) => {$(
        #[doc = concat!("See [`shaderc_rs::Compiler::", stringify!($method), "`].")]
        pub fn $method(&self, $($parameter: $type,)* options: Option<&CompileOptions<'_>>) -> Result<CompilationArtifact> {
            self.0.$method($($parameter,)* options.map(|options| &options.0))
        }
    )*};
}

impl Compiler {
    /// Makes a compiler.
    pub fn new() -> Option<Self> {
        Some(Self(Default::default()))
    }

    forward! {
        compile_into_spirv(source: &str, kind: ShaderKind, file_name: &str, entry_point: &str);
        compile_into_spirv_assembly(source: &str, kind: ShaderKind, file_name: &str, entry_point: &str);
        preprocess(source: &str, file_name: &str, entry_point: &str);
        assemble(source: &str);
    }
}

/// See [`shaderc_rs::parse_version_profile`].
pub fn parse_version_profile(string: &str) -> Option<(u32, GlslProfile)> {
    shaderc_rs::parse_version_profile(string).ok()
}
