//! Debug information.
//!
//! Translation only notes where each instruction and variable comes from, in tables beside the code. The instructions
//! of `NonSemantic.Shader.DebugInfo.100` are made from those tables after the optimiser has run, so they cannot
//! change the code.

mod describe;
mod instrument;
mod notes;

pub use notes::{DebugInfo, DebugLevel, SourceMap};

use crate::shader;

impl DebugInfo<'_> {
    /// Adds the source text, and at [`DebugLevel::NonSemantic`] the description of all that is left in the module.
    pub fn finish(mut self, tree: &hir::Module, module: &mut ir::Module, is_optimized: bool) {
        let (language, version) = shader::source_language(tree);
        let mut files: Vec<_> =
            self.sources.files().into_iter().map(|(name, text)| (module.string(&name), text)).collect();
        module.sources.clear();
        for (file, text) in &mut files {
            let text = (self.level == DebugLevel::Lines).then(|| std::mem::take(text));
            module.sources.push(ir::Source { language, version, file: Some(*file), text });
        }
        if self.level == DebugLevel::NonSemantic {
            instrument::run(&mut self, tree, module, &files, is_optimized);
        }
    }
}
