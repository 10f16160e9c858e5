//! Visits each instruction of a function, with a way to put new ones before it.

use ir::spv::{ExecutionModel, Op};
use ir::{Function, Globals, Line, Module, Terminator, Type, Value};
use rustc_hash::FxHashMap;

use crate::Result;

pub(crate) struct Editor<'a> {
    pub globals: &'a mut Globals,
    pub function: &'a mut Function,
    /// The instructions of the current block so far.
    pub insts: Vec<Value>,
    /// The line that new instructions get: in a visit, that of the visited one.
    pub line: Line,
}

/// What becomes of a visited instruction.
pub(crate) enum Fate {
    Stays,
    /// Nothing that stays uses it.
    Goes,
    Becomes(Value),
}

impl<'a> Editor<'a> {
    pub fn new(globals: &'a mut Globals, function: &'a mut Function) -> Self {
        Editor { globals, function, insts: Vec::new(), line: Line::NONE }
    }

    /// Calls `visit` on each instruction in order, with its operands resolved. A refusal gets its line.
    pub fn visit(&mut self, mut visit: impl FnMut(&mut Self, Value) -> Result<Fate>) -> Result {
        for position in 0..self.function.order.len() {
            let block = self.function.order[position];
            let insts = self.function.block(block).insts;
            self.insts.reserve(insts.len());
            for index in 0..insts.len() {
                let inst = self.function.lists.at(insts, index);
                self.function.resolve_operands(inst);
                self.line = self.function.line(inst);
                match visit(self, inst).map_err(|refusal| refusal.at(self.globals, self.line))? {
                    Fate::Stays => self.insts.push(inst),
                    Fate::Goes => {}
                    Fate::Becomes(value) => self.function.replace(inst, value),
                }
            }
            self.function.block_mut(block).insts = self.function.lists.add(&self.insts);
            self.insts.clear();
        }
        self.function.visit_operands(|_| {});
        Ok(())
    }

    pub fn emit_with(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        let inst = self.function.add(op, ty, values, literals);
        self.function.set_line(inst, self.line);
        self.insts.push(inst);
        inst
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function.type_of(self.globals, value)
    }

    pub fn emit(&mut self, op: Op, ty: Type, values: &[Value]) -> Value {
        self.emit_with(op, ty, values, &[])
    }

    pub fn load(&mut self, pointer: Value) -> Value {
        let ty = self.type_of(pointer);
        self.emit(Op::Load, self.globals.pointee(ty).unwrap_or(ty), &[pointer])
    }

    pub fn store(&mut self, pointer: Value, value: Value) {
        self.emit(Op::Store, Type::NONE, &[pointer, value]);
    }

    /// The part of `composite` that `path` leads to, which is there.
    pub fn extract(&mut self, composite: Value, path: &[u32]) -> Value {
        let part = |ty, &index| self.globals.member_type(ty, index).unwrap_or(ty);
        let ty = path.iter().fold(self.type_of(composite), part);
        if path.is_empty() { composite } else { self.emit_with(Op::CompositeExtract, ty, &[composite], path) }
    }

    /// A pointer to the `pointee` that `indices` select in what `base` points to.
    pub fn access(&mut self, base: Value, indices: &[Value], pointee: Type) -> Value {
        let Some(class) = self.globals.storage_class(self.type_of(base)).filter(|_| !indices.is_empty()) else {
            return base;
        };
        let pointer = self.globals.type_pointer(class, pointee);
        self.emit(Op::AccessChain, pointer, &[&[base], indices].concat())
    }

    /// `value` as a `ty` of the same bits.
    pub fn cast(&mut self, value: Value, ty: Type) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Bitcast, ty, &[value]) }
    }

    /// Puts what has been emitted outside a visit at the start of the function.
    pub fn flush_at_entry(&mut self) {
        let entry = self.function.entry();
        self.insts.extend_from_slice(self.function.insts(entry));
        self.function.block_mut(entry).insts = self.function.lists.add(&std::mem::take(&mut self.insts));
    }

    /// Puts what has been emitted outside a visit at the end of `block`.
    pub fn flush_at_end(&mut self, block: ir::BlockId) {
        self.insts.drain(..).for_each(|inst| self.function.append(block, inst));
    }
}

/// The instructions in the blocks of `function`, in order.
pub(crate) fn instructions(function: &Function) -> impl DoubleEndedIterator<Item = Value> {
    function.order.iter().flat_map(|&block| function.insts(block)).copied()
}

/// Calls `emit` wherever the next stage takes the outputs: before each emitted vertex, or as the entry point returns.
pub(crate) fn before_outputs_leave(module: &mut Module, mut emit: impl FnMut(&mut Editor<'_>)) -> Result {
    let entry = &module.entry_points[0];
    if entry.model == ExecutionModel::Geometry {
        return module.functions.iter_mut().try_for_each(|function| {
            Editor::new(&mut module.globals, function).visit(|editor, inst| {
                if matches!(editor.function[inst].op, Op::EmitVertex | Op::EmitStreamVertex) {
                    emit(editor);
                }
                Ok(Fate::Stays)
            })
        });
    }
    let mut editor = Editor::new(&mut module.globals, &mut module.functions[entry.function.index()]);
    for block in editor.function.order.clone() {
        if matches!(editor.function.block(block).exit, Terminator::Return(_)) {
            editor.line = editor.function.block(block).line;
            emit(&mut editor);
            editor.flush_at_end(block);
        }
    }
    Ok(())
}

/// Puts the type that `replacement` gives in place of each one that it knows, also within arrays, pointers and
/// functions' types. No struct may hold one.
pub(crate) fn replace_types(module: &mut Module, mut replacement: impl FnMut(&mut Globals, Type) -> Option<Type>) {
    let mut new_types: FxHashMap<Value, Value> = FxHashMap::default();
    for global in module.all() {
        let op = module[global].op;
        let is_derived = matches!(op, Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer | Op::TypeFunction);
        if op.is_type()
            && let Some(new) = replacement(module, global.as_type())
        {
            new_types.insert(global, new.value());
        } else if is_derived && module.values(global).iter().any(|part| new_types.contains_key(part)) {
            let parts: Vec<Value> = module.values(global).iter().map(|it| *new_types.get(it).unwrap_or(it)).collect();
            let literals = module.literals(global).to_vec();
            new_types.insert(global, module.intern_type(op, &parts, &literals).value());
        }
    }
    let retype = |arena: &mut ir::Arena| {
        for value in arena.all() {
            if let Some(new) = new_types.get(&arena[value].ty.value()) {
                arena[value].ty = new.as_type();
            }
        }
    };
    retype(&mut module.globals);
    for function in &mut module.functions {
        retype(function);
        let signature = &mut module.globals.values_mut(function.value)[0];
        *signature = *new_types.get(signature).unwrap_or(signature);
    }
}
