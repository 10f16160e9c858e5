//! What an instruction of a function does besides computing a value from its operands.

use spv::{AmdGcn, Glsl, Op};

use crate::{Function, Globals, Value};

bitflags::bitflags! {
    /// The [`spv::Effects`] of an instruction: those of its opcode, or of its number in an extended set.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        const GUARDED = spv::Effects::GUARDED.bits();
        const DERIVATIVE = spv::Effects::DERIVATIVE.bits();
        const CONVERGENT = spv::Effects::CONVERGENT.bits();
        const READS = spv::Effects::READS.bits();
        const WRITES = spv::Effects::WRITES.bits();
        const UNKNOWN = spv::Effects::UNKNOWN.bits();
    }
}

impl Effects {
    /// The effects of the local instruction `inst`. One that is not known has them all.
    #[inline(always)]
    pub fn of(function: &Function, globals: &Globals, inst: Value) -> Effects {
        match function[inst].op {
            Op::ExtInst => Effects::of_extended(globals, function.values(inst)[0], function.literals(inst)[0]),
            op => Effects::from_bits_retain(op.effects().bits()),
        }
    }

    #[inline(never)]
    fn of_extended(globals: &Globals, set: Value, number: u32) -> Effects {
        if globals.is_glsl_set(set) {
            return Effects::from_bits_retain(Glsl(number).effects().bits());
        }
        let is_named = |name| globals.literals(set).iter().copied().eq(crate::encode_string(name));
        if is_named(spv::set::AMD_MIN_MAX) || (is_named(spv::set::AMD_GCN) && AmdGcn(number) != AmdGcn::TimeAMD) {
            Effects::empty()
        } else if is_named(spv::set::AMD_BALLOT) {
            Effects::GUARDED | Effects::CONVERGENT
        } else if is_named(spv::set::AMD_VERTEX_PARAMETER) {
            Effects::GUARDED
        } else {
            Effects::all()
        }
    }
}
