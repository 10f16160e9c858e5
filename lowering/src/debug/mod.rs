//! Debug information.
//!
//! Translation only notes where each instruction and variable comes from, in tables beside the code. The instructions
//! of `NonSemantic.Shader.DebugInfo.100` are made from those tables after the optimiser has run, so they cannot
//! change the code.

mod describe;
mod instrument;

use std::borrow::Cow;

use hir::{FunctionId, Span, VariableId};
use ir::{BlockId, Line, Location, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Lowering;
use crate::variables::Binding;
use crate::{Error, Options};

/// The text that a module's spans point into.
pub trait SourceMap {
    /// The name and text of the main file, then of each included one.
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

/// A translation with debug information: [`DebugInfo::lower`], any optimisation, then [`DebugInfo::finish`].
pub struct DebugInfo<'a> {
    sources: &'a dyn SourceMap,
    level: DebugLevel,
    file_names: FxHashMap<String, Value>,
    /// At [`DebugLevel::NonSemantic`], the files whose text the module holds.
    embedded: FxHashSet<String>,
    /// What each [`Line`] stands for.
    sites: FxHashMap<Line, Site>,
    /// Parents come before their children.
    scopes: Vec<Scope>,
    /// In the order of the code.
    notes: Vec<Note>,
    /// The scope of each local that got no memory where it was declared.
    homes: FxHashMap<VariableId, usize>,
    globals: Vec<(VariableId, Value)>,
    /// Each function, with its outermost scope.
    functions: Vec<(Value, usize)>,
    current: Option<(Span, Site, Line)>,
    scope: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Site {
    location: Location,
    scope: usize,
    /// The local that the instruction declares, or whose only value it computes.
    defines: Option<VariableId>,
}

#[derive(Clone, Copy)]
struct Scope {
    function: FunctionId,
    /// None for a function's outermost scope.
    parent: Option<usize>,
    location: Location,
}

/// A point in unoptimised code where a local gets its value or its memory.
#[derive(Clone, Copy)]
struct Note {
    function: Value,
    block: BlockId,
    position: usize,
    line: Line,
    variable: VariableId,
    binding: Binding,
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

    /// As [`lower`](crate::lower), with a line on every instruction.
    pub fn lower(&mut self, module: &'a hir::Module, options: &'a Options) -> Result<ir::Module, Error> {
        if self.level == DebugLevel::NonSemantic {
            self.embedded = self.sources.files().into_iter().map(|(name, _)| name).collect();
        }
        let mut lowering = Lowering::new(module, options);
        lowering.debug = Some(Box::new(std::mem::replace(self, DebugInfo::new(self.sources, self.level))));
        lowering.translate();
        lowering.debug.take().into_iter().for_each(|recorded| *self = *recorded);
        lowering.finish()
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

    /// Adds the source text, and at [`DebugLevel::NonSemantic`] the description of all that is left in the module.
    pub fn finish(mut self, tree: &hir::Module, module: &mut ir::Module, is_optimized: bool) {
        let (language, version) = crate::entry::source_language(tree);
        let mut files: Vec<_> = self.sources.files().into_iter().map(|it| (module.string(&it.0), it.1)).collect();
        module.sources.clear();
        for (file, text) in &mut files {
            let text = (self.level == DebugLevel::Lines).then(|| std::mem::take(text));
            module.sources.push(ir::Source { language, version, file: Some(*file), text });
        }
        if self.level == DebugLevel::NonSemantic {
            instrument::run(&mut self, tree, module, &files, is_optimized);
        }
    }

    fn location(&mut self, module: &mut ir::Globals, span: Span) -> Location {
        let (name, line) = match (self.level, self.sources.locate(span)) {
            (DebugLevel::Lines, place) => place,
            // A debugger shows the embedded text, so a line must be one of that text's, counted from 1.
            (_, (name, _)) if self.embedded.contains(&*name) => self.sources.locate_in_text(span),
            (_, (name, line)) => (name, line.max(1)),
        };
        let known = self.file_names.get(&*name).copied();
        let file = known.unwrap_or_else(|| *self.file_names.entry(name.to_string()).or_insert(module.string(&name)));
        Location { file, line, column: 0 }
    }

    fn add_site(&mut self, module: &mut ir::Globals, site: Site) -> Line {
        let line = module.distinct_line_at(site.location);
        self.sites.insert(line, site);
        line
    }

    /// What the user did not write stays on the line before it.
    fn line(&mut self, module: &mut ir::Globals, span: Span) -> Line {
        let current = self.current.filter(|current| current.1.scope == self.scope);
        if let Some((.., line)) = current.filter(|current| current.0 == span || span == Span::NONE) {
            return line;
        }
        let site = Site { location: self.location(module, span), scope: self.scope, defines: None };
        let line = current.filter(|current| current.1 == site).map_or_else(|| self.add_site(module, site), |it| it.2);
        self.current = Some((span, site, line));
        line
    }
}

impl Lowering<'_> {
    /// Puts what is emitted next on the current node's line.
    #[inline]
    pub fn note_line(&mut self) {
        if let Some(debug) = &mut self.debug {
            self.body.line = debug.line(&mut self.module, self.node.span);
        }
    }

    /// Opens the outermost scope of the function being defined.
    pub fn note_function(&mut self, function: FunctionId) {
        let Some(debug) = &mut self.debug else { return };
        let location = debug.location(&mut self.module, self.node.span);
        debug.scope = debug.scopes.len();
        debug.scopes.push(Scope { function, parent: None, location });
        debug.functions.push((self.body.value, debug.scope));
        self.note_line();
        self.module.set_line(self.body.value, self.body.line);
    }

    /// Runs `inside` in a new scope, if the block declares anything.
    #[inline]
    pub fn in_scope(&mut self, block: hir::Block, inside: impl FnOnce(&mut Self)) {
        let outer = self.debug.is_some().then(|| self.open_scope(block)).flatten();
        inside(self);
        if let (Some(debug), Some(outer)) = (&mut self.debug, outer) {
            debug.scope = outer;
        }
    }

    fn open_scope(&mut self, block: hir::Block) -> Option<usize> {
        let debug = self.debug.as_mut().filter(|debug| debug.level == DebugLevel::NonSemantic)?;
        self.hir.stmts[block].iter().find(|stmt| matches!(stmt.kind, hir::StmtKind::Declare(..)))?;
        let (outer, location) = (debug.scope, debug.location(&mut self.module, self.hir.stmts[block.at(0)].span));
        debug.scope = debug.scopes.len();
        debug.scopes.push(Scope { parent: Some(outer), location, ..debug.scopes[outer] });
        Some(outer)
    }

    pub fn note_declaration(&mut self, variable: VariableId) {
        if let Some(debug) = &mut self.debug {
            debug.homes.insert(variable, debug.scope);
        }
    }

    pub fn note_global(&mut self, variable: VariableId, binding: Binding) {
        if let Some(debug) = &mut self.debug {
            debug.globals.push((variable, binding.id()));
        }
    }

    /// Notes that a local or parameter is `binding` from here on.
    #[inline]
    pub fn note_local(&mut self, variable: VariableId, binding: Binding) {
        if self.debug.as_ref().is_some_and(|debug| debug.level == DebugLevel::NonSemantic) {
            self.record_local(variable, binding);
        }
    }

    fn record_local(&mut self, variable: VariableId, binding: Binding) {
        let (Some(debug), Some(block)) = (&mut self.debug, self.body.open_block()) else { return };
        let scope = debug.homes.remove(&variable).unwrap_or(debug.scope);
        let inner = std::mem::replace(&mut debug.scope, scope);
        let line = debug.line(&mut self.module, self.hir.variables[variable].span);
        debug.scope = inner;
        let insts = self.body.insts(block);
        debug.notes.push(Note { function: self.body.value, block, position: insts.len(), line, variable, binding });
        // The optimiser moves instructions about, but their lines go with them.
        let carrier = match binding {
            Binding::Value(value) => insts.last().copied().filter(|&last| last == value),
            Binding::Memory { pointer, .. } => Some(pointer).filter(|pointer| pointer.is_local()),
        };
        if let Some(inst) = carrier {
            let own = debug.sites.get(&self.body.line(inst)).unwrap_or(&debug.sites[&line]);
            let site = Site { defines: Some(variable), scope, ..*own };
            let line = debug.add_site(&mut self.module, site);
            self.body.set_line(inst, line);
        }
    }
}
