//! Applies the [rules](super::rules), and owns what no rule should have to remember: operand order, decorations,
//! types, and when a float may change.

use const_eval::{Scalar, ScalarType};
use ir::spv::Op;
use ir::{Flags, Globals, Type, Value};

use super::Simplifier;
use super::rules::RULES;
use crate::context::{Values, joint_flags};
use crate::fold;
use crate::opcode::as_glsl;

#[derive(Clone, Copy)]
pub(super) enum Term {
    /// Binds a value to this variable, or must equal what it is bound to.
    Any(u8),
    Constant(u8),
    Number(f32),
    Inst(Op, &'static [Term]),
}

pub(super) struct Rule {
    #[cfg(test)]
    pub name: &'static str,
    pub is_inexact: bool,
    pub pattern: Term,
    pub guard: Option<fn(Scalar, Scalar) -> bool>,
    pub result: Term,
}

/// How many variables a rule has: `x`, `y`, `z` and `w`, then the constants `a` and `b`.
pub(super) const VARIABLES: usize = 6;

/// What a match has found so far.
#[derive(Clone, Copy)]
struct Bindings {
    values: [Value; VARIABLES],
    flags: Flags,
}

/// A summary of an instruction's operands, with which one `&` rules out most rules before they are tried.
///
/// Its low byte says which kinds of constant are among them, the next bits which opcodes define the others, and the
/// last what those take.
type Signature = u64;
const CONSTANT: Signature = 1;
/// Two operands are the same value.
const REPEATED: Signature = 1 << 1;
const ZERO: Signature = 1 << 2;
const ONE: Signature = 1 << 3;
const MINUS_ONE: Signature = 1 << 4;
const OTHER_NUMBER: Signature = 1 << 5;
const GLOBAL: Signature = 1 << 6;
const FIRST_OPCODE_BIT: Signature = 1 << u8::BITS;
/// The largest prime that fits in the bits left. Opcodes that share a bit only cost a match that fails.
const OPCODE_BITS: u16 = 53;
/// An operand has a global operand itself.
const INNER_GLOBAL: Signature = FIRST_OPCODE_BIT << OPCODE_BITS;
/// An operand is also an operand of another.
const INNER_REPEATED: Signature = INNER_GLOBAL << 1;

#[inline]
const fn opcode_bit(op: Op) -> Signature {
    FIRST_OPCODE_BIT << (op.0 % OPCODE_BITS)
}

/// Which bit a constant sets if it has `number` in every lane.
const fn number_bit(number: f64) -> Signature {
    match number {
        0.0 => ZERO,
        1.0 => ONE,
        -1.0 => MINUS_ONE,
        _ => OTHER_NUMBER,
    }
}

/// The low byte of the signature that `global` gives its user. It is never 0.
fn global_signature(globals: &Globals, global: Value) -> u8 {
    let number = match fold::splat(globals, global) {
        Some(lane) if lane.ty == ScalarType::Bool => number_bit(lane.as_f64()),
        Some(lane) => number_bit(lane.signed().as_f64()),
        None => 0,
    };
    (GLOBAL | number | if globals.is_constant(global) { CONSTANT } else { 0 }) as u8
}

#[inline(never)]
fn learn_signature(known: &mut Vec<u8>, globals: &Globals, global: Value) -> u8 {
    known.resize(globals.len(), 0);
    known[global.index()] = global_signature(globals, global);
    known[global.index()]
}

/// Rules exist for the core opcodes below this, and for GLSL.std.450, whose rows come after those.
const CORE_OPCODES: usize = 256;

#[inline]
const fn row_of(op: Op) -> usize {
    match as_glsl(op) {
        Some(glsl) => CORE_OPCODES + glsl.0 as usize,
        None if (op.0 as usize) < CORE_OPCODES => op.0 as usize,
        // `Nop` has no rules.
        None => Op::Nop.0 as usize,
    }
}

/// Ends a list of rules.
const NO_RULE: u8 = u8::MAX;

/// For each opcode a list of its rules, and for each rule the signature bits without which it cannot match.
struct Index {
    first: [u8; 2 * CORE_OPCODES],
    next: [u8; RULES.len()],
    needs: [Signature; RULES.len()],
    /// The rarest need of each rule from this one to the end of its list. Without any of them, none can match.
    triggers: [Signature; RULES.len()],
}

static INDEX: Index = {
    assert!(RULES.len() < NO_RULE as usize);
    let mut index = Index { first: [NO_RULE; _], next: [NO_RULE; _], needs: [0; _], triggers: [0; _] };
    let mut rule = RULES.len();
    while rule > 0 {
        rule -= 1;
        let Term::Inst(op, operands) = RULES[rule].pattern else { panic!("a pattern starts with an opcode") };
        let (next, needs) = (index.first[row_of(op)], direct_needs(operands));
        index.first[row_of(op)] = rule as u8;
        index.next[rule] = next;
        index.needs[rule] = needs | inner_needs(operands);
        // Higher bits are rarer.
        index.triggers[rule] = if needs == 0 { Signature::MAX } else { 1 << needs.ilog2() };
        if next != NO_RULE {
            index.triggers[rule] |= index.triggers[next as usize];
        }
    }
    index
};

/// What a pattern asks of its `operands`.
const fn direct_needs(mut operands: &[Term]) -> Signature {
    let mut needs = 0;
    while let [operand, rest @ ..] = operands {
        needs |= match *operand {
            Term::Any(variable) if names(rest, variable) => REPEATED,
            Term::Any(_) => 0,
            Term::Constant(_) => CONSTANT,
            Term::Number(number) => number_bit(number as f64),
            Term::Inst(op, _) => opcode_bit(op),
        };
        operands = rest;
    }
    needs
}

/// What a pattern asks of the operands of its `operands`.
const fn inner_needs(operands: &[Term]) -> Signature {
    let (mut needs, mut later) = (0, operands);
    while let [operand, rest @ ..] = later {
        let mut inner: &[Term] = if let Term::Inst(_, inner) = operand { inner } else { &[] };
        while let [term, others @ ..] = inner {
            needs |= match *term {
                Term::Any(variable) if names(operands, variable) => INNER_REPEATED,
                Term::Constant(_) | Term::Number(_) => INNER_GLOBAL,
                _ => 0,
            };
            inner = others;
        }
        later = rest;
    }
    needs
}

/// Whether one of `terms` is `variable`.
const fn names(terms: &[Term], variable: u8) -> bool {
    match terms {
        [] => false,
        [Term::Any(first), ..] if *first == variable => true,
        [_, rest @ ..] => names(rest, variable),
    }
}

impl Simplifier<'_, '_> {
    #[inline(always)]
    pub(super) fn apply_rules(&mut self, inst: Value, op: Op) -> Option<Value> {
        let triggers = *INDEX.triggers.get(usize::from(INDEX.first[row_of(op)]))?;
        let signature = self.signature(inst);
        if signature & (triggers | opcode_bit(Op::Bitcast)) == 0 {
            return None;
        }
        self.try_each_rule(inst, op, signature)
    }

    #[inline(never)]
    fn try_each_rule(&mut self, inst: Value, op: Op, signature: Signature) -> Option<Value> {
        if self.cx.is_cooperative(self.cx.function[inst].ty) {
            return None;
        }
        let missing = !(signature | self.inner_signature(inst));
        let mut next = usize::from(INDEX.first[row_of(op)]);
        while let Some(&needs) = INDEX.needs.get(next) {
            if needs & missing == 0
                && let Some(value) = self.apply(&RULES[next], inst)
            {
                return Some(value);
            }
            next = INDEX.next[next].into();
        }
        if signature & opcode_bit(Op::Bitcast) == 0 {
            return None;
        }
        self.look_through_casts(inst, op)
    }

    /// All but the bits of [`Simplifier::inner_signature`].
    #[inline(always)]
    fn signature(&mut self, inst: Value) -> Signature {
        let (cx, known) = (&*self.cx, &mut self.scratch.constant_signatures);
        let args = cx.args(inst);
        let mut signature = match *args {
            [a, b] if a == b => REPEATED,
            [a, b, c] if a == b || b == c || a == c => REPEATED,
            _ => 0,
        };
        for &arg in args {
            signature |= match known.get(arg.index()) {
                _ if arg.is_local() => opcode_bit(cx.local_op(arg)),
                Some(&bits @ 1..) => bits.into(),
                _ => learn_signature(known, cx.globals, arg).into(),
            };
        }
        signature
    }

    #[inline]
    fn inner_signature(&self, inst: Value) -> Signature {
        let (args, mut signature) = (self.cx.args(inst), 0);
        for &arg in args.iter().filter(|arg| arg.is_local()) {
            for &inner in self.cx.function.values(arg) {
                if inner.is_global() {
                    signature |= INNER_GLOBAL;
                }
                // Few instructions have more than two operands, and a bit too many only costs a match that fails.
                if args.first() == Some(&inner) || args.last() == Some(&inner) || args.len() > 2 {
                    signature |= INNER_REPEATED;
                }
            }
        }
        signature
    }

    #[inline(never)]
    fn apply(&mut self, rule: &Rule, inst: Value) -> Option<Value> {
        let mut bindings = Bindings { values: [Value::NONE; _], flags: self.flags };
        if !self.matches(&rule.pattern, inst, &mut bindings) {
            return None;
        }
        let may_be_inexact = self.cx.facts.may_be_inexact && !bindings.flags.contains(Flags::NO_CONTRACTION);
        let ty = self.cx.function[inst].ty;
        let is_float = fold::has_floats(self.cx.globals, ty);
        if (rule.is_inexact && !may_be_inexact)
            || (is_float && !self.cx.facts.may_fold_floats)
            || !self.passes_guard(rule, &bindings)
        {
            return None;
        }
        let flags = std::mem::replace(&mut self.flags, bindings.flags);
        let result = self.build_result(&rule.result, inst, &bindings);
        self.flags = flags;
        result
    }

    fn matches(&self, term: &Term, value: Value, bindings: &mut Bindings) -> bool {
        match *term {
            Term::Constant(_) if !self.cx.globals.is_constant(value) => false,
            Term::Any(variable) | Term::Constant(variable) => {
                let earlier = bindings.values[usize::from(variable)];
                bindings.values[usize::from(variable)] = value;
                earlier == Value::NONE || earlier == value
            }
            Term::Number(number) => fold::splat(self.cx.globals, value).is_some_and(|lane| {
                if lane.ty.is_float() {
                    lane.as_f64() == number.into()
                } else {
                    lane == Scalar::from_i64(lane.ty, number as i64)
                }
            }),
            Term::Inst(op, terms) => {
                if value.is_global() || self.cx.local_op(value) != op || self.cx.function.is_decorated(value) {
                    return false;
                }
                bindings.flags = joint_flags(bindings.flags, self.cx.function[value].flags);
                let (args, before) = (self.cx.args(value), *bindings);
                if args.len() != terms.len() {
                    return false;
                }
                if terms.iter().zip(args).all(|(term, &arg)| self.matches(term, arg, bindings)) {
                    return true;
                }
                if !op.is_commutative() {
                    return false;
                }
                *bindings = before;
                terms.iter().zip(args.iter().rev()).all(|(term, &arg)| self.matches(term, arg, bindings))
            }
        }
    }

    fn passes_guard(&self, rule: &Rule, bindings: &Bindings) -> bool {
        let Some(guard) = rule.guard else { return true };
        let [.., a, b] = bindings.values;
        let b = if b == Value::NONE { a } else { b };
        match (fold::components(self.cx.globals, a), fold::components(self.cx.globals, b)) {
            (Some(a), Some(b)) => a.into_iter().zip(b).all(|(a, b)| guard(a, b)),
            _ => false,
        }
    }

    fn build_result(&mut self, term: &Term, inst: Value, bindings: &Bindings) -> Option<Value> {
        let ty = self.cx.function[inst].ty;
        let Term::Inst(op, terms) = *term else {
            let value = self.build_constant(term, ty, bindings)?;
            if self.cx.ty(value) == ty {
                return Some(value);
            }
            let is_sign_cast =
                self.cx.differ_in_sign(self.cx.ty(value), ty) && self.cx.function[inst].op != Op::Bitcast;
            return is_sign_cast.then(|| self.emit(Op::Bitcast, ty, &[value], &[]));
        };
        let args = self.build_operands(terms, ty, bindings)?;
        self.is_well_typed(op, ty, &args).then(|| self.emit(op, ty, &args, &[]))
    }

    /// The patterns do not look at types, so some match where their result has no such form.
    fn is_well_typed(&self, op: Op, ty: Type, args: &[Value]) -> bool {
        let has_arithmetic = |ty| self.cx.facts.has_arithmetic(self.cx.globals, ty);
        match op {
            Op::LogicalAnd | Op::LogicalOr | Op::LogicalNot => {
                fold::scalar_type(self.cx.globals, ty) == Some(ScalarType::Bool)
                    && args.iter().all(|&arg| self.cx.ty(arg) == ty)
            }
            Op::UMod => args.iter().all(|&arg| self.cx.ty(arg) == ty),
            Op::Bitcast => {
                let from = self.cx.lane_count(args[0]);
                let to = self.cx.globals.component_count(ty);
                has_arithmetic(ty) && has_arithmetic(self.cx.ty(args[0])) && from.max(to).is_multiple_of(from.min(to))
            }
            _ => true,
        }
    }

    /// A number has the type of the first operand that is a variable, or else `ty`.
    fn build_operands(&mut self, terms: &[Term], ty: Type, bindings: &Bindings) -> Option<Values> {
        let variable_type = |term: &Term| match *term {
            Term::Any(variable) | Term::Constant(variable) => Some(self.cx.ty(bindings.values[usize::from(variable)])),
            _ => None,
        };
        let ty = terms.iter().find_map(variable_type).unwrap_or(ty);
        let mut operands = Values::new();
        for term in terms {
            operands.push(self.build_constant(term, ty, bindings)?);
        }
        Some(operands)
    }

    /// The value of a term that needs no new instruction.
    fn build_constant(&mut self, term: &Term, ty: Type, bindings: &Bindings) -> Option<Value> {
        match *term {
            Term::Any(variable) | Term::Constant(variable) => Some(bindings.values[usize::from(variable)]),
            Term::Number(number) => fold::number(self.cx.globals, ty, number.into()),
            Term::Inst(op, terms) => {
                let args = self.build_operands(terms, ty, bindings)?;
                let ty = self.cx.ty(args[0]);
                let constant = fold::evaluate(self.cx.globals, op, ty, &args, &[])?;
                if !fold::scalar_type(self.cx.globals, ty)?.is_float() {
                    return Some(constant);
                }
                let is_sum = matches!(op, Op::FAdd | Op::FSub | Op::FNegate);
                let is_usable = |lane: &Scalar| (is_sum && !lane.as_bool()) || is_normal(*lane, bindings.flags);
                fold::components(self.cx.globals, constant)?.iter().all(is_usable).then_some(constant)
            }
        }
    }

    /// What `value` is a cast of, if that only changes its signedness.
    #[inline]
    pub(super) fn without_sign_cast(&mut self, value: Value) -> Value {
        match self.cx.operands_if(value, Op::Bitcast) {
            Some(&[source]) if self.cx.differ_in_sign(self.cx.ty(source), self.cx.ty(value)) => {
                if source.is_local() {
                    let mark = self.cx.function[value].flags & Flags::NON_UNIFORM;
                    self.cx.function[source].flags |= mark;
                }
                source
            }
            _ => value,
        }
    }

    /// Drops the casts of operands whose signedness does not matter.
    fn look_through_casts(&mut self, inst: Value, op: Op) -> Option<Value> {
        // A relaxed integer is extended by the signedness of its type.
        if !op.ignores_signedness() || self.flags.contains(Flags::RELAXED_PRECISION) {
            return None;
        }
        let old = Values::from_slice(self.cx.function.values(inst));
        let new: Values = old.iter().map(|&arg| self.without_sign_cast(arg)).collect();
        (new != old).then(|| self.emit(op, self.cx.function[inst].ty, &new, &[]))
    }
}

/// 2 to the power of 14: `mediump` floats reach at least this far, and down to its reciprocal.
const MEDIUMP_RANGE: f64 = 16_384.0;

/// Whether a new constant neither overflows nor underflows at the precision that it may be used with.
fn is_normal(lane: Scalar, flags: Flags) -> bool {
    let magnitude = lane.as_f64().abs();
    match lane.ty {
        _ if lane.ty == ScalarType::F16 || flags.contains(Flags::RELAXED_PRECISION) => {
            (1.0 / MEDIUMP_RANGE..=MEDIUMP_RANGE).contains(&magnitude)
        }
        ScalarType::F32 => (magnitude as f32).is_normal(),
        _ => magnitude.is_normal(),
    }
}
