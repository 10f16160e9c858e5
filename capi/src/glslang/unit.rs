//! All that a parse read, from which a shader compiles again.

use shaderc_rs::{Compilation, CompileOptions, Output, Settings, ShaderKind, Source};

use super::includes::{Answers, Request};

pub(super) struct Unit {
    pub name: String,
    pub text: Vec<u8>,
    pub kind: ShaderKind,
    pub settings: Settings,
    pub preamble: String,
    pub includes: Answers,
    pub is_for_spirv: bool,
    /// Its module, if it is a whole stage for SPIR-V.
    pub words: Option<Vec<u32>>,
}

impl Unit {
    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text, kind: self.kind }
    }

    /// Its options, with the preamble and the includes.
    pub fn options(&self) -> CompileOptions<'_> {
        let mut options = CompileOptions::from(self.settings.clone());
        if !self.preamble.is_empty() {
            options.set("preamble", &self.preamble).expect("any text is a preamble");
        }
        options.set_include_callback(|name, kind, from, depth| {
            let answer = self.includes.get(&Request::new(name, kind, from, depth));
            answer.cloned().unwrap_or_else(|| Err("the parse did not read it".to_owned()))
        });
        options
    }
}

pub(super) fn words(compilation: Compilation) -> Option<Vec<u32>> {
    match compilation.output {
        Ok(Output::Binary(words)) => Some(words),
        _ => None,
    }
}
