//! What each name means at the point being read.

use hir::{ExprId, FunctionId, Span, Symbol, Type, TypeKind, VariableId};

use super::Checker;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member(VariableId, u32),
    /// A `const` with a known value. The expression's span is the name's.
    Constant(ExprId),
    Type(Type),
    /// The latest overload.
    Functions(FunctionId),
    /// A block's own name, which nothing else at global scope may take.
    BlockName(Span),
    /// Its declaration, or the lack of one, has been reported.
    Invalid,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    binding: Option<Binding>,
    depth: u32,
}

/// One entry for each symbol, so a look-up is an index. Leaving a scope puts back what it hid.
pub(crate) struct Scopes {
    entries: Vec<Entry>,
    hidden: Vec<(Symbol, Entry)>,
    depth: u32,
}

impl Scopes {
    pub(super) fn new(symbols: usize) -> Self {
        Scopes { entries: vec![Entry::default(); symbols], hidden: Vec::with_capacity(32), depth: 0 }
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Option<Binding> {
        self.entries.get(name.index())?.binding
    }

    /// What the name means if the innermost scope declares it.
    #[inline]
    pub fn innermost(&self, name: Symbol) -> Option<Binding> {
        self.entries.get(name.index()).filter(|entry| entry.depth == self.depth)?.binding
    }

    pub fn is_global(&self) -> bool {
        self.depth == 0
    }

    #[inline]
    pub fn bind(&mut self, name: Symbol, binding: Binding) {
        if self.depth == 0 {
            return self.bind_global(name, binding);
        }
        let entry = Entry { binding: Some(binding), depth: self.depth };
        self.hidden.push((name, std::mem::replace(&mut self.entries[name.index()], entry)));
    }

    /// Binds a name that no open scope hides, wherever the parser is.
    pub fn bind_global(&mut self, name: Symbol, binding: Binding) {
        if self.entries.len() <= name.index() {
            self.entries.resize(name.index() + 1, Entry::default());
        }
        self.entries[name.index()] = Entry { binding: Some(binding), depth: 0 };
    }

    fn leave(&mut self) {
        while let Some(&(name, outer)) = self.hidden.last()
            && self.entries[name.index()].depth == self.depth
        {
            self.entries[name.index()] = outer;
            self.hidden.pop();
        }
        self.depth -= 1;
    }

    pub(super) fn visible(&self) -> impl Iterator<Item = Symbol> {
        let declared = |entry: &Entry| entry.binding.is_some_and(|binding| binding != Binding::Invalid);
        self.entries
            .iter()
            .enumerate()
            .filter(move |(_, entry)| declared(entry))
            .map(|(index, _)| Symbol::from_index(index))
    }
}

impl Checker<'_> {
    #[inline]
    pub fn enter_scope(&mut self) {
        self.scopes.depth += 1;
    }

    #[inline]
    pub fn leave_scope(&mut self) {
        self.precisions.leave(self.scopes.depth);
        self.scopes.leave();
    }

    pub(super) fn scope_depth(&self) -> u32 {
        self.scopes.depth
    }

    /// Gives a name that the user chose its meaning in the innermost scope.
    #[inline]
    pub fn declare_name(&mut self, name: Symbol, span: Span, binding: Binding) {
        self.check_not_reserved(name, span);
        match self.scopes.innermost(name) {
            None | Some(Binding::Invalid) => self.scopes.bind(name, binding),
            Some(earlier) => self.redefinition(name, span, earlier),
        }
    }

    #[inline]
    pub(super) fn check_not_reserved(&mut self, name: Symbol, span: Span) {
        if self.is_builtin_name(name) && !self.allows(super::Feature::SpirvIntrinsics) {
            self.declaration_error(name, span, "names that start with `gl_` are reserved");
        }
    }

    #[inline]
    pub fn is_builtin_name(&self, name: Symbol) -> bool {
        self.module.names.bytes(name).starts_with(b"gl_")
    }

    #[cold]
    pub(super) fn redefinition(&mut self, name: Symbol, span: Span, earlier: Binding) {
        let module = &self.module;
        let declared = match earlier {
            Binding::Variable(variable) => module.variables[variable].span,
            Binding::Member(block, index) => {
                module.types.members(module.types.innermost(module.variables[block].ty))[index as usize].span
            }
            Binding::Constant(value) => module.exprs[value].span,
            Binding::Functions(function) => module.functions[function].span,
            Binding::BlockName(span) => span,
            Binding::Type(ty) => match module.types.kind(ty) {
                TypeKind::Struct(id) | TypeKind::Reference(id) => module.types.structs[id].span,
                _ => Span::NONE,
            },
            Binding::Invalid => Span::NONE,
        };
        let text = format!("`{}` is declared twice in one scope", self.name(name));
        self.report(
            Diagnostic::error(text).primary(span, "declared again here").secondary(declared, "first declared here"),
        );
    }
}
