//! What each variable's name stands for.

use std::ops::Range;

use hir::{ExprFlags, ExprId, ExprKind, Storage, VariableId};
use ir::spv::BuiltIn;
use smallvec::SmallVec;

use crate::handles::Binding;

pub struct VariableTable {
    bindings: Vec<Option<Binding>>,
    /// Whether anything but its declaration may write each variable.
    written: SmallVec<[bool; 64]>,
    /// Several names may stand for one built-in, which SPIR-V declares once.
    built_ins: SmallVec<[(BuiltIn, Storage, Binding); 4]>,
    /// The specialization constants among the first so many variables are declared.
    swept: usize,
}

impl VariableTable {
    pub fn new(hir: &hir::Module) -> Self {
        let mut written = SmallVec::from_elem(false, hir.variables.len());
        for (id, expr) in hir.exprs.iter() {
            if expr.flags.contains(ExprFlags::SIDE_EFFECTS) {
                note_writes(hir, id, &mut written);
            }
        }
        VariableTable { bindings: vec![None; written.len()], written, built_ins: SmallVec::new(), swept: 0 }
    }

    /// Whether anything but its declaration may write a variable.
    #[inline]
    pub fn is_written(&self, id: VariableId) -> bool {
        self.written[id.index()]
    }

    /// Drops a local's binding, so that its next use gives it new memory.
    #[inline]
    pub fn unbind(&mut self, id: VariableId) {
        self.bindings[id.index()] = None;
    }

    #[inline]
    pub fn binding(&self, id: VariableId) -> Option<Binding> {
        self.bindings[id.index()]
    }

    #[inline]
    pub fn bind(&mut self, id: VariableId, binding: Binding) {
        self.bindings[id.index()] = Some(binding);
    }

    pub fn built_in(&self, built_in: BuiltIn, storage: Storage) -> Option<Binding> {
        for &(declared, declared_storage, binding) in &self.built_ins {
            if declared == built_in && declared_storage == storage {
                return Some(binding);
            }
        }
        None
    }

    pub fn add_built_in(&mut self, built_in: BuiltIn, storage: Storage, binding: Binding) {
        self.built_ins.push((built_in, storage, binding));
    }

    /// The indices of the variables before `end` that no earlier call has covered. Later calls leave out `end` too.
    pub fn sweep_to(&mut self, end: VariableId) -> Range<usize> {
        let start = self.swept;
        self.swept = start.max(end.index() + 1);
        start..end.index()
    }
}

/// Out of line, so that the search for its calls stays a tight loop.
#[inline(never)]
fn note_writes(hir: &hir::Module, expr: ExprId, written: &mut [bool]) {
    hir.written_places(expr).for_each(|place| {
        if let ExprKind::Variable(variable) = hir.exprs[hir.root(place)].kind {
            written[variable.index()] = true;
        }
    });
}
