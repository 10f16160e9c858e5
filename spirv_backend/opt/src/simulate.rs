//! Works out scalars inside a loop from what is known of its header's parameters.

use const_eval::Scalar;
use ir::spv::Op;
use ir::{BlockId, Edge, Terminator, Value};
use smallvec::SmallVec;

use crate::context::Context;
use crate::fold;

/// How far back from a value the evaluation looks.
const MAX_DEPTH: u32 = 6;
/// How many parameters of one header are followed.
const MAX_PARAMS: usize = 16;
/// How many blocks of a loop are followed in search of its way out.
const MAX_BLOCKS_BEFORE_TEST: usize = 4;

/// A parameter of a loop header whose value is known.
#[derive(Clone, Copy)]
struct Known {
    position: usize,
    param: Value,
    value: Scalar,
}

/// What is known on one trip.
pub(crate) struct Simulation(SmallVec<[Known; 4]>);

impl Simulation {
    /// The first trip, which `edge` starts.
    pub fn entering(cx: &Context, header: BlockId, edge: Edge) -> Simulation {
        let pairs = cx.function.block_params(header).iter().zip(&cx.function.lists[edge.args]).enumerate();
        let known = pairs.filter_map(|(position, (&param, &arg))| {
            Some(Known { position, param, value: fold::scalar(cx.globals, cx.function.resolve(arg))? })
        });
        Simulation(known.take(MAX_PARAMS).collect())
    }

    /// Goes on to the next trip.
    pub fn advance(&mut self, cx: &Context, back_edge: Edge) {
        let args = &cx.function.lists[back_edge.args];
        let next = |&known: &Known| Some(Known { value: self.evaluate(cx, args[known.position])?, ..known });
        self.0 = self.0.iter().filter_map(next).collect();
    }

    /// Assumes that no known parameter ever changes, and forgets those for which that turns out to be wrong.
    pub fn keep_invariants(&mut self, cx: &Context, back_edge: Edge) {
        let args = &cx.function.lists[back_edge.args];
        // Counters are the commonest by far, and are ruled out without evaluation.
        self.0.retain(|known| {
            cx.operands_if(cx.function.resolve(args[known.position]), Op::IAdd)
                .is_none_or(|terms| terms.iter().all(|term| term.is_local()))
        });
        while let Some(wrong) =
            self.0.iter().position(|known| self.evaluate(cx, args[known.position]) != Some(known.value))
        {
            self.0.remove(wrong);
        }
    }

    /// Whether this trip is known to leave the loop `header` within its first blocks.
    pub fn leaves_at_once(&self, cx: &Context, header: BlockId) -> bool {
        let merge = cx.function.block(header).merge.merge_block();
        let mut block = header;
        for _ in 0..MAX_BLOCKS_BEFORE_TEST {
            match cx.function.block(block).exit {
                Terminator::Jump(edge) => block = edge.to,
                Terminator::Branch(condition, edges) => {
                    let Some(holds) = self.evaluate(cx, condition).map(Scalar::as_bool) else { return false };
                    block = edges[usize::from(!holds)].to;
                }
                _ => return false,
            }
            if block == header || Some(block) == merge {
                return block != header;
            }
        }
        false
    }

    pub fn known_params(&self) -> impl Iterator<Item = Value> {
        self.0.iter().map(|known| known.param)
    }

    pub fn evaluate(&self, cx: &Context, value: Value) -> Option<Scalar> {
        self.evaluate_within(cx, value, MAX_DEPTH)
    }

    #[inline]
    fn evaluate_within(&self, cx: &Context, value: Value, depth: u32) -> Option<Scalar> {
        let value = cx.function.resolve(value);
        if value.is_global() {
            return fold::scalar(cx.globals, value);
        }
        if cx.function[value].op == Op::Phi {
            return self.0.iter().find(|known| known.param == value).map(|known| known.value);
        }
        self.evaluate_inst(cx, value, depth)
    }

    fn evaluate_inst(&self, cx: &Context, value: Value, depth: u32) -> Option<Scalar> {
        let ir::Inst { op, ty, .. } = cx.function[value];
        if depth == 0 || op == Op::Load || !cx.globals.is_scalar(ty) || cx.function.is_decorated(value) {
            return None;
        }
        if cx.facts.leaves_to_device(cx.globals, cx.op(value), ty) {
            return None;
        }
        let evaluate = |&arg: &Value| self.evaluate_within(cx, arg, depth - 1);
        if let (Op::Select, [condition, a, b]) = (op, cx.args(value)) {
            return evaluate(if evaluate(condition)?.as_bool() { a } else { b });
        }
        let result =
            fold::scalar_type(cx.globals, ty).filter(|result| cx.facts.may_fold_floats || !result.is_float())?;
        let apply = |args: &[&[Scalar]]| fold::scalars(cx.local_op(value), args, result)?.first().copied();
        if let [a, b] = cx.args(value) {
            return apply(&[&[evaluate(a)?], &[evaluate(b)?]]);
        }
        let args: SmallVec<[Scalar; 3]> = cx.args(value).iter().map(evaluate).collect::<Option<_>>()?;
        apply(&args.iter().map(std::slice::from_ref).collect::<SmallVec<[_; 3]>>())
    }
}
