//! Takes the debug instructions out of a module's functions, and into [`Notes`].

use std::collections::HashMap;

use ir::spv::{Kind, Op, ShaderDebug};
use ir::{BlockId, Flags, Function, Globals, Line, Module, Type, Value};
use smallvec::SmallVec;

use super::{Fact, FactKind, Notes, Place, Point};

/// There are no notes if the module does not import the set.
pub(crate) fn detach(module: &mut Module) -> Option<Notes> {
    let is_the_set = |&global: &Value| {
        module[global].op == Op::ExtInstImport && Kind::of_set(&module.text(global)) == Some(Kind::ShaderDebug)
    };
    let set = module.all().find(is_the_set)?;
    let mut notes = Notes {
        set,
        void: module.type_void(),
        // Not interned, so that no line of the input has it.
        marker: module.add(Op::String, Type::NONE, &[], &[0]),
        points: Vec::new(),
        runs: Vec::new(),
        copied_facts: 0,
        definitions: HashMap::new(),
    };
    for global in module.all() {
        if notes.kind_of_global(module, global).is_some() {
            module[global].flags.remove(Flags::KEEP | Flags::PINNED);
        }
    }
    for function in &mut module.functions {
        let mut reader = Reader {
            notes: &mut notes,
            function,
            globals: &mut module.globals,
            pointers: HashMap::new(),
            place: Place::NOWHERE,
            run: 0,
            position: 0,
        };
        reader.find_declarations();
        for block in reader.function.order.clone() {
            reader.read_block(block);
        }
    }
    Some(notes)
}

/// The source variable, or part of one, that a pointer leads to.
#[derive(Clone)]
struct Pointee {
    subject: SmallVec<[Value; 4]>,
    memory: Value,
    /// Whether the pointer leads somewhere inside the subject, by a computed index.
    is_inexact: bool,
    ty: Type,
}

struct Reader<'a> {
    notes: &'a mut Notes,
    function: &'a mut Function,
    globals: &'a mut Globals,
    pointers: HashMap<Value, Pointee>,
    place: Place,
    run: usize,
    position: usize,
}

impl Reader<'_> {
    fn kind_of(&self, inst: Value) -> Option<ShaderDebug> {
        let is_debug = self.function[inst].op.is_ext_inst() && self.function.values(inst)[0] == self.notes.set;
        is_debug.then(|| ShaderDebug(self.function.literals(inst)[0]))
    }

    /// The operands of a `DebugDeclare` or `DebugValue`: its value, and the others, if none of those is local.
    fn value_and_subject(&self, inst: Value) -> Option<(Value, SmallVec<[Value; 4]>)> {
        let mut subject = SmallVec::from_slice(&self.function.values(inst)[1..]);
        let value = subject.remove(1);
        subject.iter().all(|operand: &Value| operand.is_global()).then_some((value, subject))
    }

    /// A variable may be stored to before it is declared.
    fn find_declarations(&mut self) {
        for &inst in self.function.order.iter().flat_map(|&block| self.function.insts(block)) {
            if self.kind_of(inst) == Some(ShaderDebug::DebugDeclare)
                && let Some((memory, subject)) = self.value_and_subject(inst)
                && let pointer = self.function.type_of(self.globals, memory)
                && pointer != Type::NONE
                && let Some(ty) = self.globals.pointee(pointer)
            {
                self.pointers.insert(memory, Pointee { subject, memory, is_inexact: false, ty });
            }
        }
    }

    fn read_block(&mut self, block: BlockId) {
        self.place = Place::NOWHERE;
        self.run = self.notes.add_run(self.function);
        let mut kept = Vec::new();
        for inst in self.function.insts(block).to_vec() {
            self.position += 1;
            self.function.resolve_operands(inst);
            if let Some(kind) = self.kind_of(inst) {
                self.read_debug(inst, kind);
                continue;
            }
            kept.push(inst);
            let line = self.mark(self.function.line(inst));
            self.function.set_line(inst, line);
            self.read_code(inst);
        }
        self.position += 1;
        self.function.block_mut(block).line = self.mark(self.function.block(block).line);
        self.function.block_mut(block).insts = self.function.lists.add(&kept);
    }

    fn mark(&mut self, line: Line) -> Line {
        self.notes.add_point(self.globals, Point { run: self.run, position: self.position, place: self.place, line })
    }

    fn read_debug(&mut self, inst: Value, kind: ShaderDebug) {
        let operands = &self.function.values(inst)[1..];
        let global = |index: usize| operands.get(index).copied().filter(|it| it.is_global()).unwrap_or(Value::NONE);
        match kind {
            ShaderDebug::DebugScope | ShaderDebug::DebugNoScope => {
                self.place.scope = global(0);
                self.place.inlined_at = global(1);
            }
            ShaderDebug::DebugLine | ShaderDebug::DebugNoLine => {
                self.place.line = Some(std::array::from_fn(global)).filter(|line| !line.contains(&Value::NONE));
            }
            ShaderDebug::DebugFunctionDefinition if global(0) != Value::NONE => {
                self.notes.definitions.insert(self.function.value, (global(0), self.place));
            }
            ShaderDebug::DebugDeclare => {
                if let Some((memory, subject)) = self.value_and_subject(inst) {
                    self.add_fact(FactKind::Declared, subject, memory, Value::NONE, Type::NONE);
                }
            }
            ShaderDebug::DebugValue => {
                if let Some((value, subject)) = self.value_and_subject(inst) {
                    let ty = self.function.type_of(self.globals, value);
                    self.add_fact(FactKind::Assigned, subject, Value::NONE, value, ty);
                }
            }
            _ => {}
        }
    }

    fn read_code(&mut self, inst: Value) {
        let op = self.function[inst].op;
        if op == Op::FunctionCall {
            self.run = self.notes.add_run(self.function);
            return;
        }
        let Some((pointer, rest)) = self.function.values(inst).split_first() else { return };
        let Some(mut pointee) = self.pointers.get(pointer).cloned() else { return };
        if op.is_access_chain() {
            pointee.is_inexact |= !rest.iter().all(|&index| self.globals.is_constant(index));
            if !pointee.is_inexact {
                pointee.subject.extend_from_slice(rest);
                pointee.ty = self.globals.pointee(self.function[inst].ty).unwrap_or(Type::NONE);
            }
            self.pointers.insert(inst, pointee);
        } else if op == Op::Store {
            let value = if pointee.is_inexact { Value::NONE } else { rest[0] };
            self.add_fact(FactKind::Assigned, pointee.subject, pointee.memory, value, pointee.ty);
        } else if op == Op::Load && !pointee.is_inexact {
            self.add_fact(FactKind::Read, pointee.subject, pointee.memory, inst, pointee.ty);
        }
    }

    fn add_fact(&mut self, kind: FactKind, subject: SmallVec<[Value; 4]>, memory: Value, value: Value, ty: Type) {
        let fact = Fact { kind, position: self.position, place: self.place, subject, memory, value, ty };
        self.notes.runs[self.run].facts.push(fact);
    }
}
