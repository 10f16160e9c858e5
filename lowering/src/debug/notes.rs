//! The tables in which translation notes where each instruction and variable comes from.

use std::borrow::Cow;

use hir::{FunctionId, Span, VariableId};
use ir::{BlockId, Builder, Line, Location, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::handles::Binding;

/// The text that a module's spans point into.
pub trait SourceMap {
    /// The name and text of the main file, then of each included one. An empty text is not embedded.
    fn files(&self) -> Vec<(String, String)>;

    /// The file name and line of a span's start, as `#line` has them.
    fn locate(&self, span: Span) -> (Cow<'_, str>, u32);

    /// The same in the text of [`SourceMap::files`], whatever `#line` says.
    fn locate_in_text(&self, span: Span) -> (Cow<'_, str>, u32);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugLevel {
    /// The source text, and `OpLine`.
    Lines,
    /// Functions, scopes, types and variables too.
    NonSemantic,
}

/// A translation with debug information: [`DebugInfo::lower`], then [`DebugInfo::finish`], then any optimisation.
pub struct DebugInfo<'a> {
    pub(super) sources: &'a dyn SourceMap,
    pub(super) level: DebugLevel,
    file_names: FxHashMap<String, Value>,
    /// At [`DebugLevel::NonSemantic`], the files whose text the module holds.
    embedded: FxHashSet<String>,
    /// What each [`Line`] stands for.
    pub(super) sites: FxHashMap<Line, Site>,
    /// Parents come before their children.
    pub(super) scopes: Vec<Scope>,
    /// In the order of the code.
    pub(super) notes: Vec<Note>,
    /// The scope of each local that got no memory where it was declared.
    homes: FxHashMap<VariableId, usize>,
    pub(super) globals: Vec<(VariableId, Value)>,
    /// Each function, with its outermost scope.
    pub(super) functions: Vec<(Value, usize)>,
    /// The latest span that was given a line.
    current: Option<(Span, Site, Line)>,
    scope: usize,
}

/// Where an instruction comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Site {
    pub location: Location,
    pub scope: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub function: FunctionId,
    /// None for a function's outermost scope.
    pub parent: Option<usize>,
    pub location: Location,
}

/// A point in the code where a local gets its value or its memory.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub function: Value,
    pub block: BlockId,
    pub position: usize,
    pub line: Line,
    pub variable: VariableId,
    pub binding: Binding,
}

impl<'a> DebugInfo<'a> {
    pub fn new(sources: &'a dyn SourceMap, level: DebugLevel) -> Self {
        let (file_names, embedded, sites, scopes, notes, homes, globals, functions) = Default::default();
        DebugInfo {
            sources,
            level,
            file_names,
            embedded,
            sites,
            scopes,
            notes,
            homes,
            globals,
            functions,
            current: None,
            scope: 0,
        }
    }

    /// Moves the tables out, ready for one translation to fill them.
    pub(crate) fn start(&mut self) -> Box<Self> {
        if self.level == DebugLevel::NonSemantic {
            self.embedded =
                self.sources.files().into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, _)| name).collect();
        }
        let empty = DebugInfo::new(self.sources, self.level);
        Box::new(std::mem::replace(self, empty))
    }

    /// Gives each global variable the line of its declaration, for messages.
    pub fn place_globals(&mut self, tree: &hir::Module, module: &mut ir::Module) {
        for index in 0..self.globals.len() {
            let (variable, global) = self.globals[index];
            let span = tree.variables[variable].span;
            if span != Span::NONE && module[global].op.is_variable() {
                let location = self.location(module, span);
                let line = module.line_at(location);
                module.set_line(global, line);
            }
        }
    }

    pub(super) fn location(&mut self, module: &mut ir::Globals, span: Span) -> Location {
        let (name, line) = match (self.level, self.sources.locate(span)) {
            (DebugLevel::Lines, place) => place,
            // A debugger shows the embedded text, so a line must be one of that text's, counted from 1.
            (_, (name, _)) if self.embedded.contains(&*name) => self.sources.locate_in_text(span),
            (_, (name, line)) => (name, line.max(1)),
        };
        let file = match self.file_names.get(&*name) {
            Some(&known) => known,
            None => {
                let file = module.string(&name);
                self.file_names.insert(name.into_owned(), file);
                file
            }
        };
        Location { file, line, column: 0 }
    }

    fn add_site(&mut self, module: &mut ir::Globals, site: Site) -> Line {
        let line = module.distinct_line_at(site.location);
        self.sites.insert(line, site);
        line
    }

    /// What the user did not write stays on the line before it.
    pub(crate) fn line(&mut self, module: &mut ir::Globals, span: Span) -> Line {
        if let Some((last_span, last_site, line)) = self.current
            && last_site.scope == self.scope
            && (span == last_span || span == Span::NONE)
        {
            return line;
        }
        let site = Site { location: self.location(module, span), scope: self.scope };
        let line = match self.current {
            Some((_, last_site, line)) if last_site == site => line,
            _ => self.add_site(module, site),
        };
        self.current = Some((span, site, line));
        line
    }

    /// Opens the outermost scope of a function, whose SPIR-V id is `value`.
    pub(crate) fn open_function(&mut self, module: &mut ir::Globals, function: FunctionId, value: Value, span: Span) {
        let location = self.location(module, span);
        self.scope = self.scopes.len();
        self.scopes.push(Scope { function, parent: None, location });
        self.functions.push((value, self.scope));
    }

    /// Opens a scope if the statements declare anything, and then returns the scope around it.
    pub(crate) fn open_scope(&mut self, module: &mut ir::Globals, stmts: &[hir::Stmt]) -> Option<usize> {
        let is_declaration = |stmt: &hir::Stmt| matches!(stmt.kind, hir::StmtKind::Declare(..));
        if self.level != DebugLevel::NonSemantic || !stmts.iter().any(is_declaration) {
            return None;
        }
        let outer = self.scope;
        let location = self.location(module, stmts[0].span);
        self.scope = self.scopes.len();
        self.scopes.push(Scope { parent: Some(outer), location, ..self.scopes[outer] });
        Some(outer)
    }

    pub(crate) fn return_to_scope(&mut self, outer: usize) {
        self.scope = outer;
    }

    pub(crate) fn record_declaration(&mut self, variable: VariableId) {
        self.homes.insert(variable, self.scope);
    }

    pub(crate) fn record_global(&mut self, variable: VariableId, value: Value) {
        self.globals.push((variable, value));
    }

    /// Records that the local declared at `span` is `binding` from the end of the open block on.
    pub(crate) fn record_local(
        &mut self,
        module: &mut ir::Globals,
        body: &mut Builder,
        variable: VariableId,
        span: Span,
        binding: Binding,
    ) {
        if self.level != DebugLevel::NonSemantic {
            return;
        }
        let Some(block) = body.open_block() else { return };
        let scope = self.homes.remove(&variable).unwrap_or(self.scope);
        let inner = std::mem::replace(&mut self.scope, scope);
        let line = self.line(module, span);
        self.scope = inner;
        let insts = body.insts(block);
        self.notes.push(Note { function: body.value, block, position: insts.len(), line, variable, binding });
    }
}
