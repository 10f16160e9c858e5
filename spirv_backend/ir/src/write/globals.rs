//! Writes the globals that are used or kept, each after those that it names.

use spv::Op;

use super::{Sections, Writer};
use crate::{Arguments, Flags, Line, Type, Value, limits};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    #[default]
    Unwritten,
    /// Waiting for its operands.
    Waiting,
    Written,
    /// Written after the functions, or a function.
    WrittenLate,
}

/// The search's own stack, so that a long chain of types or constants cannot overflow the thread's.
#[derive(Default)]
struct Work {
    stack: Vec<Value>,
    /// Globals that were named ahead of their definition, to be written once the stack is empty.
    deferred: Vec<Value>,
}

impl Writer<'_> {
    pub(super) fn write_globals(&mut self) {
        self.location = None;
        self.in_section(|sections| &mut sections.globals, Self::write_used_globals);
        self.check(limits::GLOBAL_VARIABLES, self.variable_count);
    }

    /// Nearly every global comes after its operands, so one sweep back finds what is needed, and one forward can write
    /// it at once. The search is for the exceptions.
    fn write_used_globals(&mut self) {
        let (module, mut work) = (self.module, Work::default());
        let mut needed = Vec::with_capacity(module.globals.len());
        for global in module.all().rev() {
            let inst = &module[global];
            if self.ids.existing(global).is_some() || inst.is_kept() {
                let mut is_in_order = !inst.flags.contains(Flags::FORWARD);
                let mut name = |operand: Value| {
                    is_in_order &= operand < global;
                    self.ids.of_global(operand);
                };
                module.values_of(inst).iter().for_each(|&operand| name(operand));
                if inst.ty != Type::NONE {
                    name(inst.ty.value());
                }
                needed.push((global, is_in_order));
            }
        }
        for &(global, is_in_order) in needed.iter().rev() {
            let names_only_operands = !module.has_decoration_ids() && module.line(global) == Line::NONE;
            if is_in_order && names_only_operands && self.states[global.index()].progress == Progress::Unwritten {
                self.write_global(global);
            } else {
                work.stack.push(global);
                while let Some(next) = work.stack.pop().or_else(|| work.deferred.pop()) {
                    self.visit(next, &mut work);
                }
            }
        }
    }

    /// Writes `global`, or leaves it on the stack under the operands that must come first.
    #[inline(never)]
    fn visit(&mut self, global: Value, work: &mut Work) {
        let progress = &mut self.states[global.index()].progress;
        match *progress {
            Progress::Written | Progress::WrittenLate => return,
            Progress::Waiting => {}
            Progress::Unwritten => {
                *progress = Progress::Waiting;
                // Validators look through a pointer that is not announced, at what its pointee holds.
                if self.module[global].flags.contains(Flags::FORWARD) {
                    self.announce_pointer(global, work);
                }
                work.stack.push(global);
                let height = work.stack.len();
                self.push_operands(global, work);
                if work.stack.len() > height {
                    return;
                }
                work.stack.pop();
            }
        }
        self.write_global(global);
    }

    #[inline]
    fn push_operands(&mut self, user: Value, work: &mut Work) {
        let module = self.module;
        if module.has_decoration_ids() {
            for annotation in module.annotations(user) {
                if let Arguments::Ids(ids) = annotation.arguments {
                    ids.iter().for_each(|&id| self.push_operand(user, id, work));
                }
            }
        }
        module.values(user).iter().rev().for_each(|&operand| self.push_operand(user, operand, work));
        if module[user].ty != Type::NONE {
            self.push_operand(user, module[user].ty.value(), work);
        }
        if let Some(location) = module.location(module.line(user)) {
            self.push_operand(user, location.file, work);
        }
    }

    #[inline]
    fn push_operand(&mut self, user: Value, operand: Value, work: &mut Work) {
        let (module, progress) = (self.module, self.states[operand.index()].progress);
        if progress >= Progress::Written {
            return;
        }
        let is_type = || module[user].ty == Type::NONE;
        if module[operand].flags.contains(Flags::FORWARD) && is_type() {
            self.announce_pointer(operand, work);
        } else if module[user].op.is_ext_inst() && operand >= user && self.may_refer_forward(user) {
            work.deferred.push(operand);
        } else if progress != Progress::Waiting {
            work.stack.push(operand);
        }
    }

    fn announce_pointer(&mut self, pointer: Value, work: &mut Work) {
        if !std::mem::replace(&mut self.states[pointer.index()].is_announced, true) {
            let id = self.ids.of(pointer);
            self.emit(Op::TypeForwardPointer, [id, self.module.literals(pointer)[0]]);
            work.deferred.push(pointer);
        }
    }

    /// The older sets of debug information have forward references without a special opcode.
    fn may_refer_forward(&self, ext_inst: Value) -> bool {
        self.module[ext_inst].op == Op::ExtInstWithForwardRefsKHR || !self.is_non_semantic(ext_inst)
    }

    fn is_non_semantic(&self, ext_inst: Value) -> bool {
        self.module.is_non_semantic_set(self.module.values(ext_inst)[0])
    }

    #[inline(always)]
    fn write_global(&mut self, global: Value) {
        let (module, id) = (self.module, self.ids.of_global(global));
        self.states[global.index()].progress = Progress::Written;
        match module[global].op {
            Op::Function => self.states[global.index()].progress = Progress::WrittenLate,
            Op::String => self.write_global_in(|sections| &mut sections.strings, global, id),
            Op::ExtInstImport => self.write_global_in(|sections| &mut sections.imports, global, id),
            Op::ExtInst if self.names_late_global(global) && self.is_non_semantic(global) => {
                self.states[global.index()].progress = Progress::WrittenLate;
                self.write_global_in(|sections| &mut sections.trailer, global, id);
            }
            op => {
                if op == Op::TypeStruct {
                    self.measure_struct(global);
                }
                self.variable_count += usize::from(op.is_variable());
                self.write_line(module.line(global));
                self.write_global_inst(global, id);
            }
        }
    }

    #[inline(never)]
    fn write_global_in(&mut self, section: fn(&mut Sections) -> &mut Vec<u32>, global: Value, id: u32) {
        self.in_section(section, |this| this.write_global_inst(global, id));
    }

    #[inline(always)]
    fn write_global_inst(&mut self, global: Value, id: u32) {
        let module = self.module;
        self.write_inst(module, &module[global], id, |ids, operand| ids.of_global(operand));
        self.write_annotations(module, global, id);
    }

    fn names_late_global(&self, user: Value) -> bool {
        self.module.values(user).iter().any(|operand| self.states[operand.index()].progress == Progress::WrittenLate)
    }

    fn measure_struct(&mut self, structure: Value) {
        let members = self.module.values(structure).iter().map(|member| self.states[member.index()].rank);
        let depth = members.max().unwrap_or(0) + 1;
        self.states[structure.index()].rank = depth;
        self.check(limits::STRUCT_DEPTH, depth as usize);
    }
}
