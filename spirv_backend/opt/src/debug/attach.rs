//! Puts scopes, lines and the values of variables back among the instructions that the passes have left.

use std::collections::{HashMap, HashSet};

use ir::spv::{Op, ShaderDebug};
use ir::{BlockId, Function, FunctionId, Globals, Line, Module, Structure, Type, Value};

use super::{Fact, FactKind, Notes, Place};
use crate::context::{Values, prepend};

/// Where a `DebugGlobalVariable` has its variable, counting the set.
const VARIABLE_OPERAND: usize = 8;

/// Says what `notes` know of the code that `module` has now.
pub fn attach(module: &mut Module, notes: &Notes) {
    let (functions, used) = find_used(module);
    for global in module.all() {
        let is_wanted = match notes.kind_of_global(module, global) {
            None | Some(ShaderDebug::DebugInlinedAt) => false,
            Some(ShaderDebug::DebugGlobalVariable) => is_free(module, &used, module.values(global)[VARIABLE_OPERAND]),
            Some(_) => true,
        };
        if is_wanted {
            module.keep(global);
        }
    }
    let mut runs_of: HashMap<Value, Vec<usize>> = HashMap::new();
    for (index, run) in notes.runs.iter().enumerate() {
        runs_of.entry(run.function).or_default().push(index);
    }
    for id in functions {
        let function = module.function(id);
        let Some(runs) = runs_of.get(&function.value) else { continue };
        let survey = Survey::of(notes, module, id, &used);
        let Module { functions, globals, .. } = &mut *module;
        let mut writer = Writer {
            notes,
            survey: &survey,
            function: &mut functions[id.index()],
            globals,
            insts: Vec::new(),
            shown: Place::NOWHERE,
            values: HashMap::new(),
        };
        for block in writer.function.order.clone() {
            writer.write_block(block, runs);
        }
    }
}

/// The functions that will be written, and the globals that they name.
fn find_used(module: &mut Module) -> (Vec<FunctionId>, HashSet<Value>) {
    let mut used = HashSet::new();
    let mut functions: Vec<_> = module.root_functions().filter(|&id| used.insert(module.function(id).value)).collect();
    let mut visited = 0;
    while let Some(&id) = functions.get(visited) {
        visited += 1;
        module.functions[id.index()].visit_operands(|&mut operand| {
            if operand.is_global() && used.insert(operand) {
                functions.extend(module.globals.as_function(operand));
            }
        });
    }
    (functions, used)
}

/// Whether naming `global` adds no variable or specialization constant to the module.
fn is_free(globals: &Globals, used: &HashSet<Value>, global: Value) -> bool {
    let is_part_of_interface = globals[global].op.is_variable() || globals.is_spec_constant(global);
    !is_part_of_interface || globals[global].is_kept() || used.contains(&global)
}

/// Where the values and runs of an optimised function are.
struct Survey<'a> {
    structure: Structure,
    used_globals: &'a HashSet<Value>,
    /// For each local value that exists, its block and the number of instructions up to and with it.
    definitions: Vec<Option<(BlockId, usize)>>,
    is_used: Vec<bool>,
    /// The last block with a part of each run. Parts in earlier ones were hoisted.
    homes: HashMap<usize, BlockId>,
}

impl<'a> Survey<'a> {
    fn of(notes: &Notes, module: &mut Module, id: FunctionId, used_globals: &'a HashSet<Value>) -> Self {
        let mut is_used = vec![false; module.function(id).len()];
        module.function_mut(id).visit_operands(|operand| {
            if operand.is_local() {
                is_used[operand.index()] = true;
            }
        });
        let function = module.function(id);
        let (mut definitions, mut homes) = (vec![None; function.len()], HashMap::new());
        for &param in function.params() {
            definitions[param.index()] = Some((function.entry(), 0));
        }
        for &block in &function.order {
            for &param in function.block_params(block) {
                definitions[param.index()] = Some((block, 0));
            }
            for (index, &inst) in function.insts(block).iter().enumerate() {
                definitions[inst.index()] = Some((block, index + 1));
            }
            homes.extend(lines(function, block).filter_map(|line| Some((notes.point(module, line)?.run, block))));
        }
        Survey { structure: Structure::of(module, function), used_globals, definitions, is_used, homes }
    }
}

/// The lines of a block's instructions, then of its terminator.
fn lines(function: &Function, block: BlockId) -> impl Iterator<Item = Line> {
    function.insts(block).iter().map(|&inst| function.line(inst)).chain([function.block(block).line])
}

/// A fact with what is left of its value or memory, and the index of the instruction that it goes before.
struct Statement<'a> {
    index: usize,
    fact: &'a Fact,
    operand: Value,
}

struct Writer<'a> {
    notes: &'a Notes,
    survey: &'a Survey<'a>,
    function: &'a mut Function,
    globals: &'a mut Globals,
    /// The new content of the current block, and what it has said so far.
    insts: Vec<Value>,
    shown: Place,
    values: HashMap<(Value, Value), Values>,
}

impl<'a> Writer<'a> {
    fn write_block(&mut self, block: BlockId, runs_of_function: &[usize]) {
        self.shown = Place::NOWHERE;
        self.values = HashMap::new();
        if block == self.function.entry() {
            self.begin_function(runs_of_function);
        }
        let mut statements = self.statements(block).into_iter().peekable();
        let old = self.function.insts(block).to_vec();
        for index in 0..=old.len() {
            while let Some(Statement { fact, operand, .. }) = statements.next_if(|it| it.index == index) {
                self.state(fact, operand);
            }
            if let Some(&inst) = old.get(index) {
                let line = self.show_line(self.function.line(inst));
                self.function.set_line(inst, line);
                self.insts.push(inst);
            }
        }
        self.function.block_mut(block).line = self.show_line(self.function.block(block).line);
        self.function.block_mut(block).insts = self.function.lists.add(&self.insts);
        self.insts.clear();
    }

    /// Memory is declared here if nothing is left of the code around its declaration.
    fn begin_function(&mut self, runs: &[usize]) {
        let notes = self.notes;
        if let Some(&(description, place)) = notes.definitions.get(&self.function.value) {
            self.show(place);
            self.push(ShaderDebug::DebugFunctionDefinition, &[description, self.function.value]);
        }
        for &run in runs.iter().filter(|run| !self.survey.homes.contains_key(run)) {
            for fact in notes.runs[run].facts.iter().filter(|fact| fact.kind == FactKind::Declared) {
                if let Some(memory) = self.memory(fact) {
                    self.state(fact, memory);
                }
            }
        }
    }

    /// The facts of the runs that are at home in `block`, each after the instructions that came before it.
    fn statements(&mut self, block: BlockId) -> Vec<Statement<'a>> {
        let (notes, len) = (self.notes, self.function.insts(block).len());
        let mut parts = Vec::new();
        for (index, line) in lines(self.function, block).enumerate() {
            if let Some(point) = notes.point(self.globals, line)
                && self.survey.homes[&point.run] == block
            {
                parts.push((point.run, point.position, index));
            }
        }
        parts.sort_unstable();
        let mut runs: Vec<_> = parts.chunk_by(|a, b| a.0 == b.0).collect();
        runs.sort_by_key(|parts| parts[0].2);

        let mut statements = Vec::new();
        for parts in runs {
            let (run, _, mut index) = parts[0];
            let (run, mut parts) = (&notes.runs[run], parts.iter().peekable());
            for fact in &run.facts {
                while let Some(&(.., earlier)) = parts.next_if(|part| part.1 <= fact.position) {
                    index = index.max(earlier + 1).min(len);
                }
                if let Some((operand, ready)) = self.operand(fact, run.is_speculated, block) {
                    index = index.max(ready);
                    statements.push(Statement { index, fact, operand });
                }
            }
        }
        statements.sort_by_key(|statement| statement.index);
        statements
    }

    /// The variable's memory, if it still has that.
    fn memory(&self, fact: &Fact) -> Option<Value> {
        let memory = self.function.resolve(fact.memory);
        if memory == Value::NONE {
            return None;
        }
        let exists = match self.function.inst(self.globals, memory).op {
            Op::Variable if memory.is_global() => self.survey.used_globals.contains(&memory),
            Op::Variable => self.survey.is_used[memory.index()],
            op => op == Op::FunctionParameter,
        };
        exists.then_some(memory)
    }

    /// What to say of `fact` in `block`, and from which index on. An assigned value that is gone shows as undefined.
    fn operand(&mut self, fact: &Fact, is_speculated: bool, block: BlockId) -> Option<(Value, usize)> {
        match (fact.kind, self.memory(fact)) {
            (FactKind::Declared, memory) => return Some((memory?, 0)),
            (_, Some(_)) => return None,
            (_, None) if !self.can_show(fact.ty) => return None,
            (_, None) => {}
        }
        let value = self.function.resolve(fact.value);
        match self.ready_at(value, block) {
            Some(index) if !is_speculated && self.function.type_of(self.globals, value) == fact.ty => {
                Some((value, index))
            }
            _ if fact.kind == FactKind::Assigned => Some((self.globals.undef(fact.ty), 0)),
            _ => None,
        }
    }

    /// A use of a handle would have it loaded again, and a logical pointer cannot be undefined.
    fn can_show(&self, ty: Type) -> bool {
        let is_data = |op| matches!(op, Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeStruct);
        ty != Type::NONE && (self.globals.is_scalar(ty) || is_data(self.globals[ty].op))
    }

    fn ready_at(&self, value: Value, block: BlockId) -> Option<usize> {
        if value == Value::NONE {
            return None;
        }
        if value.is_global() {
            return is_free(self.globals, self.survey.used_globals, value).then_some(0);
        }
        // A value with a rounding mode may only be stored.
        let is_only_for_storing = self.function.is_decorated(value);
        match self.survey.definitions[value.index()].filter(|_| !is_only_for_storing)? {
            (home, index) if home == block => Some(index),
            (home, _) => self.survey.structure.dominates(home, block).then_some(0),
        }
    }

    fn state(&mut self, fact: &Fact, operand: Value) {
        let mut operands = Values::from_slice(&fact.subject);
        operands.insert(1, operand);
        let earlier = self.values.insert((fact.subject[0], fact.place.inlined_at), operands.clone());
        if earlier.as_ref() == Some(&operands) {
            return;
        }
        self.show(fact.place);
        let kind = if fact.kind == FactKind::Declared { ShaderDebug::DebugDeclare } else { ShaderDebug::DebugValue };
        self.push(kind, &operands);
    }

    /// Shows the place that `line` stands for, and gives the `OpLine` that was there.
    fn show_line(&mut self, line: Line) -> Line {
        let Some(point) = self.notes.point(self.globals, line) else { return line };
        self.show(point.place);
        point.line
    }

    fn show(&mut self, place: Place) {
        let shown = std::mem::replace(&mut self.shown, place);
        match (place.scope, place.inlined_at) {
            scope if scope == (shown.scope, shown.inlined_at) => {}
            (Value::NONE, _) => self.push(ShaderDebug::DebugNoScope, &[]),
            (scope, Value::NONE) => self.push(ShaderDebug::DebugScope, &[scope]),
            (scope, inlined_at) => self.push(ShaderDebug::DebugScope, &[scope, inlined_at]),
        }
        match place.line {
            line if line == shown.line => {}
            Some(operands) => self.push(ShaderDebug::DebugLine, &operands),
            None => self.push(ShaderDebug::DebugNoLine, &[]),
        }
    }

    fn push(&mut self, kind: ShaderDebug, operands: &[Value]) {
        let operands = prepend(self.notes.set, operands);
        self.insts.push(self.function.add(Op::ExtInst, self.notes.void, &operands, &[kind.0]));
    }
}
