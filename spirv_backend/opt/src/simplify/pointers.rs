//! Access chains, and loads of one lane of a vector.

use ir::spv::Op;
use ir::{Flags, Value};

use super::Simplifier;
use crate::context::{Values, prepend};

impl Simplifier<'_, '_> {
    /// Makes a chain start from its root, with one spelling for each index. The chain itself is changed.
    #[inline(never)]
    pub(super) fn rewrite_chain(&mut self, chain: Value) -> Option<Value> {
        let ir::Inst { op, ty, .. } = self.cx.function[chain];
        for position in 1..self.cx.function.values(chain).len() {
            let index = self.cx.function.values(chain)[position];
            let canonical = self.canonical_index(index);
            if canonical != index {
                self.cx.function.values_mut(chain)[position] = canonical;
            }
        }
        let (base, indices) = self.cx.chain(chain);
        let (root, first_indices) = self.cx.chain(base);
        if indices.is_empty() {
            return (self.cx.ty(base) == ty).then_some(base);
        }
        if root != base && first_indices.len() + indices.len() <= ir::limits::INDICES.max {
            let operands: Values = [root].iter().chain(first_indices).chain(indices).copied().collect();
            let op = if self.cx.function[base].op == op { op } else { Op::AccessChain };
            self.cx.function.rewrite(chain, op, &operands, &[]);
            self.flags |= self.cx.function[base].flags & Flags::NON_UNIFORM;
            self.cx.function[chain].flags = self.flags;
        }
        None
    }

    /// Carries `NonUniform` from a descriptor's pointer to the handle that is used, which inlining may have made known.
    #[inline(always)]
    pub(super) fn inherit_non_uniform(&mut self, inst: Value) {
        let function = &mut *self.cx.function;
        let is_marked = |operand: &Value| operand.is_local() && function[*operand].flags.contains(Flags::NON_UNIFORM);
        if function.values(inst).iter().any(is_marked) && self.cx.globals[function[inst].ty].op.is_handle_type() {
            function[inst].flags |= Flags::NON_UNIFORM;
            self.flags |= Flags::NON_UNIFORM;
        }
    }

    /// An index counts as signed, whatever its type.
    #[inline]
    fn canonical_index(&mut self, index: Value) -> Value {
        if index.is_local() {
            return self.without_sign_cast(index);
        }
        let globals = &mut *self.cx.globals;
        let ir::Inst { op, ty, .. } = globals[index];
        match (op, globals.literals(index)) {
            // An unsigned constant of 32 bits.
            (Op::Constant, &[number]) if globals.literals(ty) == [32, 0] => globals.const_i32(number as i32),
            _ => index,
        }
    }

    /// If `load` reads one lane, a load of the whole vector that is not yet visited, and the lane.
    pub(super) fn widen(&mut self, load: Value) -> Option<(Value, u32)> {
        let (ty, pointer) = (self.cx.function[load].ty, self.cx.function.values(load)[0]);
        let (base, indices) = self.cx.chain(pointer);
        let (&lane, path) = indices.split_last()?;
        let globals = &*self.cx.globals;
        if !globals.is_scalar(ty) || !self.cx.function.literals(load).is_empty() {
            return None;
        }
        let vector = self.cx.type_at(base, path).filter(|&ty| self.cx.is_vector(ty))?;
        let lane = self.cx.index(lane)?;
        if lane >= globals.component_count(vector) || !self.cx.facts.has_arithmetic(globals, ty) {
            return None;
        }

        let operands = prepend(base, path);
        let mut whole = base;
        if operands.len() > 1 {
            let pointer_type = self.cx.globals.type_pointer(globals.storage_class(self.cx.ty(base))?, vector);
            let flags = std::mem::replace(&mut self.flags, self.cx.function[pointer].flags);
            whole = self.emit(Op::AccessChain, pointer_type, &operands, &[]);
            self.flags = flags;
        }
        Some((self.add(Op::Load, vector, &[whole], &[]), lane))
    }
}
