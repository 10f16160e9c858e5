//! Follows lanes through the instructions that only move them, and rebuilds each vector in one step.
//!
//! `vec4(v.x, v.y, v.z, 1.0)` becomes `vec4(v, 1.0)`, and a swizzle of a swizzle becomes one.

use ir::spv::Op;
use ir::{Type, Value};

use super::Simplifier;
use crate::context::Values;
use crate::fold::{self, UNDEFINED_LANE};
use crate::lanes::{Lane, Lanes, Recipe};

/// How many instructions a lane is followed through.
const MAX_STEPS: usize = 8;

impl Simplifier<'_, '_> {
    /// Where lane `index` of `vector` comes from, at most `steps` instructions back.
    fn trace(&mut self, mut vector: Value, mut index: u32, steps: usize) -> Lane {
        for _ in 0..steps {
            if vector.is_global() {
                break;
            }
            let function = &*self.cx.function;
            (vector, index) = match (function[vector].op, function.values(vector), function.literals(vector)) {
                (Op::CompositeInsert, &[scalar, _], &[lane]) if lane == index => return self.cx.lane_of_scalar(scalar),
                (Op::CompositeInsert, &[_, rest], _) => (rest, index),
                _ if !self.cx.can_count_operand_lanes(vector) => break,
                (Op::VectorShuffle, _, lanes) if lanes[index as usize] == UNDEFINED_LANE => return Lane::default(),
                (Op::VectorShuffle, parts, lanes) => self.locate(parts, lanes[index as usize]),
                (Op::CompositeConstruct, parts, _) => self.locate(parts, index),
                _ => break,
            };
            if !self.cx.is_vector(self.cx.ty(vector)) {
                return self.cx.lane_of_scalar(vector);
            }
        }
        if vector.is_global()
            && let Some(scalar) = fold::part(self.cx.globals, vector, index)
        {
            return self.cx.lane_of_scalar(scalar);
        }
        Lane { scalar: None, source: Some((vector, index)) }
    }

    /// The part that holds lane `index` of `parts` laid end to end, and the lane of that part.
    fn locate(&self, parts: &[Value], mut index: u32) -> (Value, u32) {
        for &part in &parts[..parts.len() - 1] {
            match index.checked_sub(self.cx.lane_count(part)) {
                Some(rest) => index = rest,
                None => return (part, index),
            }
        }
        (parts[parts.len() - 1], index)
    }

    pub(super) fn extract_lane(&mut self, vector: Value, index: u32, ty: Type) -> Option<Value> {
        match self.trace(vector, index, MAX_STEPS) {
            Lane { scalar: Some(scalar), .. } => Some(scalar),
            Lane { source: Some((source, _)), .. } if source == vector => None,
            Lane { source: Some((source, index)), .. } => {
                Some(self.emit(Op::CompositeExtract, ty, &[source], &[index]))
            }
            Lane { .. } => Some(self.cx.globals.undef(ty)),
        }
    }

    pub(super) fn rewrite_vector(&mut self, inst: Value) -> Option<Value> {
        let ir::Inst { op, ty, .. } = self.cx.function[inst];
        let is_ordinary = |&operand: &Value| self.cx.facts.has_arithmetic(self.cx.globals, self.cx.ty(operand));
        if !self.cx.function.values(inst).iter().all(is_ordinary) {
            return None;
        }
        let is_moved = |&operand: &Value| {
            let op = self.cx.op(operand);
            op.moves_data() || matches!(op, Op::ConstantComposite | Op::ConstantNull | Op::Undef)
        };
        // A constructor or swizzle of computed values is the commonest case, and is as simple as it gets.
        if self.joins_or_narrows(inst) && !self.cx.function.values(inst).iter().any(is_moved) {
            return None;
        }
        let recipe = [MAX_STEPS, 1].into_iter().find_map(|steps| {
            let mut lanes = Lanes::new();
            for index in 0..self.cx.globals.component_count(ty) {
                lanes.push(self.trace(inst, index, steps));
            }
            self.cx.recipe(ty, &lanes)
        });
        match recipe? {
            Recipe::Existing(vector) => Some(vector),
            Recipe::Inst(new_op, parts, literals) => {
                let is_same = new_op == op
                    && parts[..] == *self.cx.function.values(inst)
                    && literals[..] == *self.cx.function.literals(inst);
                if !is_same {
                    self.cx.function.rewrite(inst, new_op, &parts, &literals);
                }
                None
            }
        }
    }

    /// Whether `inst` joins several values, or takes fewer lanes than there are from one.
    fn joins_or_narrows(&self, inst: Value) -> bool {
        match (self.cx.function[inst].op, self.cx.function.values(inst), self.cx.function.literals(inst)) {
            (Op::CompositeConstruct, parts, _) => parts.len() > 1,
            (Op::VectorShuffle, &[a, b], lanes) => {
                a == b
                    && lanes.len() < self.cx.lane_count(a) as usize
                    && lanes.iter().all(|&lane| lane < self.cx.lane_count(a))
            }
            _ => false,
        }
    }

    pub(super) fn rewrite_dynamic_lane(&mut self, inst: Value) -> Option<Value> {
        let ty = self.cx.function[inst].ty;
        let args = Values::from_slice(self.cx.function.values(inst));
        let lane = self.cx.index(*args.last()?)?;
        if !self.cx.is_vector(self.cx.ty(args[0])) || lane >= self.cx.lane_count(args[0]) {
            return None;
        }
        Some(match args[..] {
            [vector, scalar, _] => self.emit(Op::CompositeInsert, ty, &[scalar, vector], &[lane]),
            _ => self.emit(Op::CompositeExtract, ty, &args[..1], &[lane]),
        })
    }

    /// Uses the forms of multiplication and selection that take a scalar in place of its splat.
    pub(super) fn rewrite_splat_operand(&mut self, inst: Value, op: Op) -> Option<Value> {
        let ty = self.cx.function[inst].ty;
        let splat = |vector| match self.cx.operands_if(vector, Op::CompositeConstruct)? {
            parts @ [first, ..] if parts.len() == self.cx.lane_count(vector) as usize && self.cx.is_vector(ty) => {
                parts.iter().all(|part| part == first).then_some(*first)
            }
            _ => None,
        };
        match (op, self.cx.function.values(inst)) {
            (Op::FMul, &[a, b]) => {
                let args = splat(b).map(|scalar| [a, scalar]).or_else(|| splat(a).map(|scalar| [b, scalar]))?;
                Some(self.emit(Op::VectorTimesScalar, ty, &args, &[]))
            }
            (Op::Select, &[condition, a, b]) if self.cx.facts.has_general_select => {
                let condition = splat(condition)?;
                Some(self.emit(Op::Select, ty, &[condition, a, b], &[]))
            }
            _ => None,
        }
    }
}
