//! Tells [`DebugInfo`](crate::debug::DebugInfo), if there is one, where the code comes from.

use hir::{FunctionId, VariableId};

use crate::emitter::Emitter;
use crate::handles::Binding;

impl Emitter<'_> {
    /// Puts what is emitted next on the current node's line.
    #[inline]
    pub fn note_line(&mut self) {
        if let Some(debug) = &mut self.debug {
            self.body.line = debug.line(&mut self.module, self.node.span);
        }
    }

    /// Opens the outermost scope of the function being defined.
    pub fn note_function(&mut self, function: FunctionId) {
        if let Some(debug) = &mut self.debug {
            debug.open_function(&mut self.module, function, self.body.value, self.node.span);
            self.note_line();
            self.module.set_line(self.body.value, self.body.line);
        }
    }

    /// Opens a scope if the block declares anything, and then returns the scope to go back to.
    #[inline]
    pub fn open_scope(&mut self, block: hir::Block) -> Option<usize> {
        self.debug.as_mut()?.open_scope(&mut self.module, &self.hir.stmts[block])
    }

    #[inline]
    pub fn close_scope(&mut self, outer: Option<usize>) {
        if let (Some(debug), Some(outer)) = (&mut self.debug, outer) {
            debug.return_to_scope(outer);
        }
    }

    pub fn note_declaration(&mut self, variable: VariableId) {
        if let Some(debug) = &mut self.debug {
            debug.record_declaration(variable);
        }
    }

    pub fn note_global(&mut self, variable: VariableId, binding: Binding) {
        if let Some(debug) = &mut self.debug {
            debug.record_global(variable, binding.id());
        }
    }

    /// Notes that a local or parameter is `binding` from here on.
    #[inline]
    pub fn note_local(&mut self, variable: VariableId, binding: Binding) {
        if let Some(debug) = &mut self.debug {
            let span = self.hir.variables[variable].span;
            debug.record_local(&mut self.module, &mut self.body, variable, span, binding);
        }
    }
}
