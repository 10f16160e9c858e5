//! Puts scopes, lines and the values of variables among the instructions of finished functions.

use ir::spv::{Op, ShaderDebug, since};
use ir::{BlockId, Flags, Function, Line, List, Module, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::Describer;
use super::notes::{DebugInfo, Note, Site};
use crate::handles::{Binding, MAIN, Values};
use crate::requirements::narrow::StorageOnly;

pub(super) fn run(info: &mut DebugInfo, tree: &hir::Module, module: &mut Module, files: &[(Value, String)]) {
    if module.version < since::NON_SEMANTIC_SETS {
        module.require_extension("SPV_KHR_non_semantic_info");
    }
    let (used, storage_only) = (used_globals(module), StorageOnly::of(module));
    let (functions, globals) = (std::mem::take(&mut info.functions), std::mem::take(&mut info.globals));
    let mut notes: FxHashMap<_, Vec<Note>> = FxHashMap::default();
    for note in info.notes.drain(..) {
        notes.entry((note.function, note.block)).or_default().push(note);
    }

    let mut describer = Describer::new(info, tree, &mut module.globals, files);
    describer.entry_point(functions[0].1);
    for (variable, value) in globals {
        let inst = describer.globals[value];
        if inst.op == Op::Variable && (used.contains(&value) || inst.flags.contains(Flags::KEEP)) {
            describer.global_variable(variable, value);
        }
    }
    for (value, scope) in functions.into_iter().filter(|function| used.contains(&function.0)) {
        let Some(id) = describer.globals.as_function(value) else { continue };
        let function = &mut module.functions[id.index()];
        let mut writer =
            Writer { describer: &mut describer, function, scope, storage_only, insts: Vec::new(), shown: None };
        for position in 0..writer.function.order.len() {
            let block = writer.function.order[position];
            writer.block(block, notes.get(&(value, block)).map_or(&[], Vec::as_slice));
        }
    }
    forget_lines(module);
}

/// `DebugLine` now says what the lines did.
fn forget_lines(module: &mut Module) {
    for function in &mut module.functions {
        function.all().for_each(|value| function.set_line(value, Line::NONE));
        function.blocks.iter_mut().for_each(|block| block.line = Line::NONE);
    }
    module.all().for_each(|global| module.set_line(global, Line::NONE));
    module.forget_locations();
}

/// The globals that the code reached from `main` names, functions among them.
fn used_globals(module: &mut Module) -> FxHashSet<Value> {
    let mut used = FxHashSet::from_iter([module.function(MAIN).value]);
    let mut unvisited = vec![MAIN];
    while let Some(function) = unvisited.pop() {
        module.functions[function.index()].visit_operands(|&mut operand| {
            if operand.is_global() && used.insert(operand) {
                unvisited.extend(module.globals.as_function(operand));
            }
        });
    }
    used
}

struct Writer<'a, 'b, 'c> {
    describer: &'a mut Describer<'b, 'c>,
    function: &'a mut Function,
    /// The function's outermost scope.
    scope: usize,
    storage_only: StorageOnly,
    /// The new content of the current block.
    insts: Vec<Value>,
    /// The scope and line in force, which end with the block.
    shown: Option<Site>,
}

impl Writer<'_, '_, '_> {
    fn block(&mut self, block: BlockId, notes: &[Note]) {
        let old = self.function.insts(block).to_vec();
        self.shown = None;
        if block == self.function.entry() {
            self.begin_function();
        }
        let mut notes = notes.iter().peekable();
        for position in 0..=old.len() {
            while let Some(note) = notes.next_if(|note| note.position == position) {
                if let Some(site) = self.show(note.line) {
                    self.bind(note, site.scope);
                }
            }
            let Some(&inst) = old.get(position) else { break };
            self.show(self.function.line(inst));
            self.insts.push(inst);
        }
        self.show(self.function.block(block).line);
        let insts: List = self.function.lists.add(&self.insts);
        self.function.block_mut(block).insts = insts;
        self.insts.clear();
    }

    fn begin_function(&mut self) {
        let location = self.describer.info.scopes[self.scope].location;
        self.show_site(Site { location, scope: self.scope });
        let operands = [self.describer.scope(self.scope), self.function.value];
        self.push(ShaderDebug::DebugFunctionDefinition, &operands);
    }

    fn push(&mut self, instruction: ShaderDebug, operands: &[Value]) {
        let values: Values = [self.describer.set].iter().chain(operands).copied().collect();
        self.insts.push(self.function.add(Op::ExtInst, self.describer.void, &values, &[instruction.0]));
    }

    /// Says that a variable of `scope` is a value, or lies where a pointer points.
    fn bind(&mut self, note: &Note, scope: usize) {
        let (value, is_pointer) = (note.binding.id(), matches!(note.binding, Binding::Memory { .. }));
        let inst = self.function.inst(self.describer.globals, value);
        if inst.ty == ir::Type::NONE || (is_pointer && !matches!(inst.op, Op::Variable | Op::FunctionParameter)) {
            return;
        }
        // Showing such a value would count as computing with it, which takes a capability that the code does not.
        if !is_pointer && self.storage_only.is_in(self.describer.globals, inst.ty) {
            return;
        }
        let variable = self.describer.local_variable(note.variable, scope);
        let expression = self.describer.global(ShaderDebug::DebugExpression, &[]);
        let instruction = if is_pointer { ShaderDebug::DebugDeclare } else { ShaderDebug::DebugValue };
        self.push(instruction, &[variable, value, expression]);
    }

    fn show(&mut self, line: Line) -> Option<Site> {
        let site = *self.describer.info.sites.get(&line)?;
        self.show_site(site);
        Some(site)
    }

    fn show_site(&mut self, site: Site) {
        let shown = self.shown.replace(site);
        if shown.is_none_or(|shown| shown.scope != site.scope) {
            let scope = self.describer.scope(site.scope);
            self.push(ShaderDebug::DebugScope, &[scope]);
        }
        if shown.is_none_or(|shown| shown.location != site.location) {
            let source = self.describer.source(site.location.file);
            let line = self.describer.number(site.location.line);
            let column = self.describer.number(0);
            self.push(ShaderDebug::DebugLine, &[source, line, line, column, column]);
        }
    }
}
