//! Writes the globals that are used or kept, each after those that it names.

use smallvec::SmallVec;
use spv::Op;

use super::Writer;
use crate::{Arguments, Flags, Type, Value, limits};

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
    stack: SmallVec<[Value; 32]>,
    /// Globals that were named ahead of their definition, to be written once the stack is empty.
    deferred: Vec<Value>,
}

impl Writer<'_> {
    pub(super) fn write_globals(&mut self) {
        self.location = None;
        self.in_section(|sections| &mut sections.globals, Self::write_used_globals);
        self.check(limits::GLOBAL_VARIABLES, self.variable_count);
    }

    fn write_used_globals(&mut self) {
        let mut work = Work::default();
        for global in self.module.all() {
            let slot = self.globals[global.index()];
            let is_wanted = slot.id != 0 || self.module[global].flags.intersects(Flags::KEEP | Flags::PINNED);
            if is_wanted && slot.progress < Progress::Written {
                self.visit(global, &mut work);
                while let Some(next) = work.stack.pop().or_else(|| work.deferred.pop()) {
                    self.visit(next, &mut work);
                }
            }
        }
    }

    /// Writes `global`, or leaves it on the stack under the operands that must come first.
    fn visit(&mut self, global: Value, work: &mut Work) {
        let progress = &mut self.globals[global.index()].progress;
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
        let (module, progress) = (self.module, self.globals[operand.index()].progress);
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
        let slot = &mut self.globals[pointer.index()];
        if !std::mem::replace(&mut slot.is_announced, true) {
            let id = self.id(pointer);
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

    fn write_global(&mut self, global: Value) {
        let (module, id) = (self.module, self.id(global));
        let write = |this: &mut Self| this.write_global_inst(global, id);
        let mut progress = Progress::Written;
        match module[global].op {
            Op::Function => progress = Progress::WrittenLate,
            Op::String => self.in_section(|sections| &mut sections.strings, write),
            Op::ExtInstImport => self.in_section(|sections| &mut sections.imports, write),
            Op::ExtInst if self.names_late_global(global) && self.is_non_semantic(global) => {
                progress = Progress::WrittenLate;
                self.in_section(|sections| &mut sections.trailer, write);
            }
            op => {
                if op == Op::TypeStruct {
                    self.measure_struct(global);
                }
                self.variable_count += usize::from(op.is_variable());
                self.write_line(module.line(global));
                write(self);
            }
        }
        self.globals[global.index()].progress = progress;
    }

    fn write_global_inst(&mut self, global: Value, id: u32) {
        self.write_inst(self.module, global, id, |operand| operand);
    }

    fn names_late_global(&self, user: Value) -> bool {
        self.module.values(user).iter().any(|operand| self.globals[operand.index()].progress == Progress::WrittenLate)
    }

    fn measure_struct(&mut self, structure: Value) {
        let members = self.module.values(structure).iter().map(|member| self.globals[member.index()].rank);
        let depth = members.max().unwrap_or(0) + 1;
        self.globals[structure.index()].rank = depth;
        self.check(limits::STRUCT_DEPTH, depth as usize);
    }
}
