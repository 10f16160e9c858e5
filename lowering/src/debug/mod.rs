//! Debug information.
//!
//! Translation only notes where each instruction and variable comes from, in tables beside the code. The instructions
//! of `NonSemantic.Shader.DebugInfo.100` are made from those tables once the code is whole, so they cannot change it.
//! The optimiser carries them along.

mod describe;
mod instrument;
mod notes;

pub use notes::{DebugInfo, DebugLevel, SourceMap};

use crate::shader;

impl DebugInfo<'_> {
    /// Adds the source text, and at [`DebugLevel::NonSemantic`] the description of the module.
    pub fn finish(mut self, tree: &hir::Module, module: &mut ir::Module) {
        let (language, version) = shader::source_language(tree);
        let mut files: Vec<_> =
            self.sources.files().into_iter().map(|(name, text)| (module.string(&name), text)).collect();
        module.sources.clear();
        for (file, text) in &mut files {
            let text = (self.level == DebugLevel::Lines && !text.is_empty()).then(|| std::mem::take(text));
            module.sources.push(ir::Source { language, version, file: Some(*file), text });
        }
        if self.level == DebugLevel::NonSemantic {
            instrument::run(&mut self, tree, module, &files);
        }
    }
}
