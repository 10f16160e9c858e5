//! Takes and gives the modules of the `rspirv` crate.

use rspirv::binary::Assemble;
use rspirv::dr;

use crate::{Compilation, CompilationArtifact, CompileOptions, Compiler, Error, Format, Result};

impl Compiler {
    /// Like [`Compiler::optimize`], for a module that `rspirv` has built or loaded.
    pub fn optimize_rspirv(
        &self,
        name: &str,
        module: &dr::Module,
        format: Format,
        options: &CompileOptions<'_>,
    ) -> Compilation {
        self.optimize(name, bytemuck::cast_slice(&module.assemble()), format, options)
    }
}

impl CompilationArtifact {
    /// The SPIR-V as a module of `rspirv`. It fails if that crate's grammar lacks something that the module uses.
    ///
    /// # Panics
    /// If the output is text, as [`as_binary`](Self::as_binary) does.
    pub fn to_rspirv(&self) -> Result<dr::Module> {
        dr::load_words(self.as_binary())
            .map_err(|error| Error::InvalidAssembly(format!("rspirv cannot load the module: {error}")))
    }
}
