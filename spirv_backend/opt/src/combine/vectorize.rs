//! Does like work on several lanes with one instruction.
//!
//! `vec4(a.x * b.x + 1.0, a.y * b.y + 2.0, 0.0, 1.0)` becomes `vec4(a.xy * b.xy + vec2(1.0, 2.0), 0.0, 1.0)`. This is
//! Larsen and Amarasinghe's superword-level parallelism, seeded at constructors, and taken when it saves instructions.

use ir::spv::Op;
use ir::{Flags, Type, Value};
use smallvec::SmallVec;

use super::Combiner;
use crate::context::{Values, joint_flags};
use crate::fold::Parts;
use crate::lanes::{Lanes, Recipe};
use crate::opcode::is_lanewise;

/// How many instructions back from a constructor like work is looked for.
const MAX_DEPTH: u32 = 6;
const MAX_LANES: usize = 4;

/// How to get a vector of some scalars.
enum Plan {
    /// From the scalars themselves, or the vectors that they came from.
    Gather(Parts),
    /// By doing what made each scalar, on vectors.
    Apply(Parts, Vec<Plan>),
    /// The scalar operand of a `VectorTimesScalar`.
    Factor(Value),
}

impl Combiner<'_, '_> {
    pub(super) fn visit_construct(&mut self, inst: Value) {
        let ir::Inst { ty, flags, .. } = self.cx.function[inst];
        let old = Values::from_slice(self.cx.function.values(inst));
        if !old.iter().any(|&part| self.is_absorbable(part)) || !self.cx.facts.has_arithmetic(self.cx.globals, ty) {
            return;
        }
        let (mut parts, mut rest) = (Values::new(), &old[..]);
        while let Some(&first) = rest.first() {
            let scalars = rest.iter().take(MAX_LANES).take_while(|&&part| !self.cx.is_vector(self.cx.ty(part))).count();
            let is_whole = |len| len == old.len();
            let candidates =
                (2..=scalars).rev().filter(|&len| self.is_absorbable(first) && self.is_absorbable(rest[len - 1]));
            let lens: SmallVec<[usize; 3]> = candidates.collect();
            let best = lens.into_iter().find_map(|len| {
                let (plan, change) = self.plan(&rest[..len], MAX_DEPTH);
                let saves = change < i32::from(is_whole(len)) && !(is_whole(len) && matches!(plan, Plan::Gather(_)));
                saves.then_some((len, plan))
            });
            let (part, len) = match best {
                Some((len, plan)) => (self.build(&plan, flags), len),
                None => (first, 1),
            };
            parts.push(part);
            rest = &rest[len..];
        }
        match parts[..] {
            [whole] => {
                self.become_like(inst, whole);
                self.visit(inst);
            }
            _ if parts != old => self.rewrite(inst, Op::CompositeConstruct, &parts, &[]),
            _ => {}
        }
    }

    fn vector_type(&mut self, scalars: &[Value]) -> Type {
        self.cx.globals.type_vector(self.cx.ty(scalars[0]), scalars.len() as u32)
    }

    fn recipe(&mut self, scalars: &[Value]) -> Option<Recipe> {
        let lanes: Lanes = scalars.iter().map(|&scalar| self.cx.lane_of_scalar(scalar)).collect();
        let ty = self.vector_type(scalars);
        self.cx.recipe(ty, &lanes)
    }

    /// The best plan for a vector of `scalars`, and by how much it changes the number of instructions.
    fn plan(&mut self, scalars: &[Value], depth: u32) -> (Plan, i32) {
        let recipe = self.recipe(scalars);
        let still_used = |scalar: &Value| matches!(&recipe, Some(Recipe::Inst(_, parts, _)) if parts.contains(scalar));
        let is_freed = |scalar: &&Value| {
            self.cx.extracted_lane(**scalar).is_some() && self.uses(**scalar) == 1 && !still_used(scalar)
        };
        let change =
            i32::from(!matches!(recipe, Some(Recipe::Existing(_)))) - scalars.iter().filter(is_freed).count() as i32;
        if depth > 0
            && let Some((plan, better)) = self.plan_application(scalars, depth - 1)
            && better < change
        {
            return (plan, better);
        }
        (Plan::Gather(scalars.into()), change)
    }

    fn plan_application(&mut self, scalars: &[Value], depth: u32) -> Option<(Plan, i32)> {
        let op = self.cx.op(scalars[0]);
        let is_alike = |&scalar: &Value| self.is_absorbable(scalar) && self.cx.op(scalar) == op;
        if !(is_lanewise(op) || op == Op::Bitcast) || !scalars.iter().all(is_alike) {
            return None;
        }
        let mut rows: SmallVec<[Parts; 4]> = scalars.iter().map(|&scalar| self.cx.args(scalar).into()).collect();
        if op.is_commutative() {
            let first = rows[0].clone();
            let likeness = |row: [Value; 2]| self.likeness(row[0], first[0]) + self.likeness(row[1], first[1]);
            rows.iter_mut()
                .filter(|row| likeness([row[1], row[0]]) > likeness([row[0], row[1]]))
                .for_each(|row| row.swap(0, 1));
        }
        let mut columns: SmallVec<[Parts; 3]> =
            (0..rows[0].len()).map(|index| rows.iter().map(|row| row[index]).collect()).collect();
        let is_uniform = |column: &Parts| {
            let ty = self.cx.ty(column[0]);
            self.cx.globals.is_scalar(ty)
                && self.cx.facts.has_arithmetic(self.cx.globals, ty)
                && column.iter().all(|&arg| self.cx.ty(arg) == ty)
        };
        if !columns.iter().all(is_uniform) || !is_uniform(&scalars.into()) {
            return None;
        }
        let is_splat = |column: &Parts| column[0].is_local() && column.iter().all(|&arg| arg == column[0]);
        let factor = match columns.iter().position(is_splat) {
            Some(index) if op == Op::FMul => Some(columns.remove(index)[0]),
            _ => None,
        };
        let (mut plans, changes): (Vec<_>, SmallVec<[i32; 3]>) =
            columns.iter().map(|column| self.plan(column, depth)).unzip();
        plans.extend(factor.map(Plan::Factor));
        Some((Plan::Apply(scalars.into(), plans), 1 - scalars.len() as i32 + changes.iter().sum::<i32>()))
    }

    /// How well two operands would sit in one vector.
    fn likeness(&self, a: Value, b: Value) -> u32 {
        let source = |scalar| self.cx.extracted_lane(scalar).map(|lane| lane.0);
        u32::from(self.cx.op(a) == self.cx.op(b)) + u32::from(a == b || (source(a).is_some() && source(a) == source(b)))
    }

    fn build(&mut self, plan: &Plan, flags: Flags) -> Value {
        match plan {
            Plan::Factor(scalar) => *scalar,
            Plan::Gather(scalars) => {
                let ty = self.vector_type(scalars);
                match self.recipe(scalars) {
                    Some(Recipe::Existing(vector)) => vector,
                    Some(Recipe::Inst(op, parts, literals)) => self.emit(op, ty, &parts, &literals, flags),
                    None => self.emit(Op::CompositeConstruct, ty, scalars, &[], flags),
                }
            }
            Plan::Apply(scalars, plans) => {
                let flags =
                    scalars.iter().map(|&scalar| self.cx.function[scalar].flags).reduce(joint_flags).unwrap_or(flags);
                let args: Parts = plans.iter().map(|plan| self.build(plan, Flags::empty())).collect();
                let op = if matches!(plans.last(), Some(Plan::Factor(_))) {
                    Op::VectorTimesScalar
                } else {
                    self.cx.op(scalars[0])
                };
                let ty = self.vector_type(scalars);
                self.emit(op, ty, &args, &[], flags)
            }
        }
    }
}
