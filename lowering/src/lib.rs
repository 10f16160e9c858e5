//! From the HIR to the SPIR-V IR.
//!
//! [`fix_interface`] runs the passes that decide what an application sees of the shader. It comes before any
//! optimisation, so the interface never depends on the level. [`lower`] then translates the functions that `main`
//! reaches, and keeps the code lean, since the optimiser's time is proportional to it:
//!
//! - An `in` parameter is passed by value, and a local that only its declaration writes is a plain value.
//! - `?:`, `&&` and `||` branch only when an operand is costly or unsafe to evaluate.
//! - A constant table that is indexed at run time is one `Private` variable with an initializer.
//!
//! Translation is a stack of layers. Each owns its state, and names only the layers below it:
//!
//! | Layer | Owns |
//! |---|---|
//! | `statements` | where `break` and `continue` lead |
//! | `expressions` | the operators that wait for an operand, and the signature of the current function |
//! | `access`, `entry` | nothing: loads and stores, and the module's header |
//! | `declarations` | a table each of the types, constants, variables, heaps and functions that have been declared |
//! | `operations` | nothing: operators, conversions and composites over values |
//! | `emitter` | the module, the current function and the first error |
//! | `debug`, `requirements` | where code comes from; which capabilities have been checked |
//! | `shader`, `shapes` | nothing: questions about the HIR, and about SPIR-V types |
//!
//! An array's length may be an expression, so `declarations` is handed one function from above, to evaluate it.

mod access;
mod debug;
mod declarations;
mod emitter;
mod entry;
mod error;
mod expressions;
mod handles;
mod interface;
mod opengl;
mod operations;
mod options;
mod requirements;
mod shader;
mod shapes;
mod statements;

pub use debug::{DebugInfo, DebugLevel, SourceMap};
use declarations::Declarations;
pub use error::Error;
pub use interface::{FixedStage, ProgramError, ProgramStage, fix_interface, fix_program_interface};
pub use opengl::{Porting, Window, port};
pub use options::{Options, Resource};

/// Translates a module that came without errors and has been through [`fix_interface`].
pub fn lower(module: &hir::Module, options: &Options) -> Result<ir::Module, Error> {
    let mut decls = Declarations::new(module, options, None, expressions::evaluate_global);
    translate(&mut decls);
    decls.out.finish()
}

impl<'a> DebugInfo<'a> {
    /// As [`lower`], with a line on every instruction.
    pub fn lower(&mut self, module: &'a hir::Module, options: &'a Options) -> Result<ir::Module, Error> {
        let mut decls = Declarations::new(module, options, Some(self.start()), expressions::evaluate_global);
        translate(&mut decls);
        if let Some(recorded) = decls.out.take_debug_info() {
            *self = *recorded;
        }
        decls.out.finish()
    }
}

fn translate(decls: &mut Declarations) {
    let Some(main) = decls.hir.entry else {
        decls.out.fail(ir::Type::NONE, "the shader has no `main` function");
        return;
    };
    entry::declare_entry_point(decls);
    if let Some(ported) = &decls.hir.ported {
        let hir::Ported { initializers, subroutines } = hir::Ported::clone(ported);
        decls.out.module.source_facts.opengl = Some(ir::interface::OpenGlFacts { initializers, subroutines });
    }
    decls.declare_interface();
    statements::define_functions(decls, main);
    decls.out.check_requirements();
    decls.out.module.source_facts.is_only_invariant = decls.hir.features.contains(hir::Features::ONLY_INVARIANT);
    entry::complete_header(decls.hir, &mut decls.out.module);
}
