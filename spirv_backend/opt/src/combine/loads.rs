//! Loads only the parts of a composite that are used, where that is fewer instructions or much less data.

use ir::spv::Op;
use ir::{BlockId, Value, edit};

use super::Combiner;
use crate::context::{Values, prepend};
use crate::memory::Mutability;

/// A struct or array is loaded part by part if no more than one part in this many is used.
const SPARSENESS: u32 = 4;

impl Combiner<'_, '_> {
    pub(super) fn narrow_load(&mut self, load: Value) {
        let usages = &self.scratch.usages;
        let next = |value: &Value| Some(usages[value.index()].extraction).filter(|&next| next != Value::NONE);
        let extractions: Values = std::iter::successors(next(&load), next).collect();
        if extractions.len() != self.uses(load) as usize || !self.cx.function.literals(load).is_empty() {
            return;
        }
        let (ty, pointer) = (self.cx.function[load].ty, self.cx.function.values(load)[0]);
        let (base, indices) = self.cx.chain(pointer);
        let saves_a_chain = extractions.len() == 1 && !indices.is_empty() && self.uses(pointer) == 1;
        let is_aggregate = self.cx.globals[ty].op.is_aggregate_type();
        let Some(parts) = self.cx.globals.member_count(ty) else { return };
        let is_sparse = is_aggregate && extractions.len() as u32 <= (parts / SPARSENESS).max(1);
        if !saves_a_chain && !is_sparse {
            return;
        }
        let chain = prepend(base, indices);
        if self.cx.globals.pointee(self.cx.ty(base)).is_some()
            && self.cx.region(pointer).mutability < Mutability::Coherent
        {
            for extraction in extractions {
                self.load_part(load, &chain, extraction);
            }
        }
    }

    /// Replaces an extraction from `load`, whose pointer is `chain`, by a load in the same place.
    fn load_part(&mut self, load: Value, chain: &[Value], extraction: Value) {
        let (function, globals) = (&*self.cx.function, &mut *self.cx.globals);
        let (ty, pointer) = (function[extraction].ty, function.values(load)[0]);
        let Some(class) = globals.storage_class(function.type_of(globals, pointer)) else { return };
        let mut operands = Values::from_slice(chain);
        operands.extend(function.literals(extraction).iter().map(|&index| globals.const_i32(index as i32)));
        let pointer_type = globals.type_pointer(class, ty);
        let pointer_flags = function.inst(globals, pointer).flags & ir::Flags::NON_UNIFORM;
        let flags = function[load].flags | function[extraction].flags;

        let pointer = self.emit(Op::AccessChain, pointer_type, &operands, &[], pointer_flags);
        let part = self.emit(Op::Load, ty, &[pointer], &[], flags);
        edit::substitute(self.cx.function, extraction, part);
        self.scratch.usages[part.index()].count = self.uses(extraction);
        self.scratch.usages[extraction.index()].block = BlockId::NONE;
        self.release_operands(extraction);
        self.has_replaced = true;
    }
}
