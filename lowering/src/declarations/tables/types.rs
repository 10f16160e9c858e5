//! The SPIR-V types that stand for the source's.

use hir::StructId;
use ir::Type;
use rustc_hash::FxHashMap;

use crate::declarations::form::Form;

pub struct TypeTable {
    /// The default form of each type, or [`Type::NONE`] until it is asked for.
    plain: Vec<Type>,
    structs: FxHashMap<(StructId, Form), Type>,
    /// The `buffer_reference` blocks whose pointer exists and whose members are still to be made.
    unfinished: Vec<(StructId, Type)>,
    /// Whether a caller is working through `unfinished`.
    is_finishing: bool,
}

impl TypeTable {
    pub fn new(hir: &hir::Module) -> Self {
        TypeTable {
            plain: vec![Type::NONE; hir.types.count()],
            structs: FxHashMap::default(),
            unfinished: Vec::new(),
            is_finishing: false,
        }
    }

    /// The default form of a type, or [`Type::NONE`] if it has not been made.
    #[inline]
    pub fn plain(&self, ty: hir::Type) -> Type {
        self.plain[ty.index()]
    }

    #[inline]
    pub fn set_plain(&mut self, ty: hir::Type, lowered: Type) {
        self.plain[ty.index()] = lowered;
    }

    #[inline]
    pub fn structure(&self, id: StructId, form: Form) -> Option<Type> {
        self.structs.get(&(id, form)).copied()
    }

    #[inline]
    pub fn set_structure(&mut self, id: StructId, form: Form, lowered: Type) {
        self.structs.insert((id, form), lowered);
    }

    /// Lists a block that has no members yet. Returns whether the caller must work through the list, as no outer
    /// caller is doing so.
    pub fn add_unfinished(&mut self, id: StructId, block: Type) -> bool {
        self.unfinished.push((id, block));
        let is_outermost = !self.is_finishing;
        self.is_finishing = true;
        is_outermost
    }

    /// The next block that needs its members. `None` ends the work on the list.
    pub fn take_unfinished(&mut self) -> Option<(StructId, Type)> {
        let next = self.unfinished.pop();
        self.is_finishing = next.is_some();
        next
    }
}
