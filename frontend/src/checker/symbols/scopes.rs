//! What each name means at the point being read.

use hir::{Span, Symbol, TypeKind};

use super::binding::Binding;
use super::precision::Precisions;
use super::recording;
use super::reserved;
use crate::advice::{self, foreign_names};
use crate::builtins;
use crate::checker::context::messages::suggest;
use crate::checker::context::{Context, language};
use crate::diagnostic::Diagnostic;
use crate::tables::keywords::KEYWORDS;

/// A search for similar names takes time in proportion to the shader, so only the first errors get one.
const ERRORS_WITH_SUGGESTIONS: usize = 50;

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
    pub precisions: Precisions,
}

impl Scopes {
    pub fn new(module: &hir::Module) -> Self {
        let entries = vec![Entry::default(); module.names.count()];
        Scopes { entries, hidden: Vec::with_capacity(32), depth: 0, precisions: Precisions::new(module) }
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

    fn restore_hidden(&mut self) {
        while let Some(&(name, outer)) = self.hidden.last()
            && self.entries[name.index()].depth == self.depth
        {
            self.entries[name.index()] = outer;
            self.hidden.pop();
        }
        self.depth -= 1;
    }

    fn visible(&self) -> impl Iterator<Item = Symbol> {
        let declared = |entry: &Entry| entry.binding.is_some_and(|binding| binding != Binding::Invalid);
        self.entries
            .iter()
            .enumerate()
            .filter(move |(_, entry)| declared(entry))
            .map(|(index, _)| Symbol::from_index(index))
    }

    #[inline]
    pub fn enter(&mut self) {
        self.depth += 1;
    }

    #[inline]
    pub fn leave(&mut self) {
        self.precisions.leave(self.depth);
        self.restore_hidden();
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Gives a name that the user chose its meaning in the innermost scope.
    #[inline]
    pub fn declare(&mut self, cx: &mut Context, name: Symbol, span: Span, binding: Binding) {
        reserved::check_not_reserved(cx, name, span);
        if cx.index.is_some() {
            recording::define_binding(cx, name, span, binding);
        }
        match self.innermost(name) {
            None | Some(Binding::Invalid) => self.bind(name, binding),
            Some(Binding::Functions(_)) if cx.has_two_namespaces() && binding.is_value() => self.bind(name, binding),
            Some(earlier) => redefinition(cx, name, span, earlier),
        }
    }

    /// A name that means nothing here. It means "already reported" from now on.
    #[cold]
    pub fn undeclared(&mut self, cx: &mut Context, kind: &str, name: Symbol, span: Span) {
        let text = cx.name(name);
        let mut diagnostic = Diagnostic::error(format!("cannot find {kind} `{text}`")).primary(span, "not declared");
        if KEYWORDS.get(text.as_bytes()).is_some() {
            diagnostic = language::with_keyword_remedy(cx, diagnostic, text);
        } else if cx.diagnostics.error_count() < ERRORS_WITH_SUGGESTIONS && !cx.options.wants_only_verdict {
            let declared = self.visible().map(|symbol| cx.name(symbol));
            let given = builtins::names(cx.options.dialect).chain(KEYWORDS.iter().map(|(word, _)| word));
            let variables = self.entries.iter().filter_map(|entry| match entry.binding {
                Some(Binding::Variable(variable)) if kind == "the variable" => Some(variable),
                _ => None,
            });
            diagnostic = advice::for_bare_member(cx, &diagnostic, name, variables)
                .or_else(|| foreign_names::advise(cx, &diagnostic, text))
                .unwrap_or_else(|| suggest(diagnostic, text, declared.chain(given.map(|name| name as &str))));
        }
        cx.report(diagnostic);
        self.bind(name, Binding::Invalid);
    }
}

#[cold]
fn redefinition(cx: &mut Context, name: Symbol, span: Span, earlier: Binding) {
    let module = &cx.module;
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
    let text = format!("`{}` is declared twice in one scope", cx.name(name));
    cx.report(Diagnostic::error(text).primary(span, "declared again here").secondary(declared, "first declared here"));
}
