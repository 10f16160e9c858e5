//! Clears the bits of a ballot that a count or a search must not see, for a language that looks at all 128.
//!
//! `subgroupBallotExclusiveBitCount(b)` becomes a count of `b & bits_below(gl_SubgroupInvocationID)`.

use ir::spv::{BuiltIn, GroupOperation, Op};
use ir::{Scalar, Value};

use super::built_ins::input_variable;
use crate::Result;
use crate::editor::{Editor, Fate, instructions};
use crate::job::Job;

const BALLOT_WORDS: u32 = 4;

fn needs_mask(op: Op) -> bool {
    matches!(op, Op::GroupNonUniformBallotBitCount | Op::GroupNonUniformBallotFindMSB)
}

pub(crate) fn mask(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    let mut users = module.function_ids().collect::<Vec<_>>();
    users.retain(|&id| instructions(module.function(id)).any(|inst| needs_mask(module.function(id)[inst].op)));
    if users.is_empty() {
        return Ok(());
    }
    let uint = module.type_scalar(Scalar::U32);
    let size = input_variable(module, BuiltIn::SubgroupSize, uint, "gl_SubgroupSize");
    let lane = input_variable(module, BuiltIn::SubgroupLocalInvocationId, uint, "gl_SubgroupInvocationID");
    for id in users {
        Editor::new(&mut module.globals, &mut module.functions[id.index()]).visit(|editor, inst| {
            mask_operand(editor, inst, size, lane);
            Ok(Fate::Stays)
        })?;
    }
    Ok(())
}

fn mask_operand(editor: &mut Editor<'_>, inst: Value, size: Value, lane: Value) {
    let op = editor.function[inst].op;
    let (true, &[scope, ballot]) = (needs_mask(op), editor.function.values(inst)) else { return };
    let kind = editor.function.literals(inst).first().copied().map(GroupOperation);
    let is_scan = matches!(kind, Some(GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan));
    let uint = editor.globals.type_scalar(Scalar::U32);
    let end = editor.load(if is_scan { lane } else { size });
    let mut end = editor.cast(end, uint);
    if kind == Some(GroupOperation::InclusiveScan) {
        let one = editor.globals.const_u32(1);
        end = editor.emit(Op::IAdd, uint, &[end, one]);
    }
    let mask = bits_below(editor, end);
    let masked = editor.emit(Op::BitwiseAnd, editor.type_of(mask), &[ballot, mask]);
    let literals: &[u32] = if kind.is_some() { &[GroupOperation::Reduce.0] } else { &[] };
    editor.function.rewrite(inst, op, &[scope, masked], literals);
}

/// A ballot with the bits from 0 up to, but not with, `end`.
fn bits_below(editor: &mut Editor<'_>, end: Value) -> Value {
    let (uint, boolean) = (editor.globals.type_scalar(Scalar::U32), editor.globals.type_scalar(Scalar::Bool));
    let [none, one, word_bits, all] = [0, 1, u32::BITS, u32::MAX].map(|number| editor.globals.const_u32(number));
    let whole_words = editor.emit(Op::UDiv, uint, &[end, word_bits]);
    let further_bits = editor.emit(Op::UMod, uint, &[end, word_bits]);
    let end_bit = editor.emit(Op::ShiftLeftLogical, uint, &[one, further_bits]);
    let last_word = editor.emit(Op::ISub, uint, &[end_bit, one]);
    let mut words = Vec::new();
    for index in 0..BALLOT_WORDS {
        let index = editor.globals.const_u32(index);
        let is_last = editor.emit(Op::IEqual, boolean, &[index, whole_words]);
        let is_whole = editor.emit(Op::ULessThan, boolean, &[index, whole_words]);
        let unless_whole = editor.emit(Op::Select, uint, &[is_last, last_word, none]);
        words.push(editor.emit(Op::Select, uint, &[is_whole, all, unless_whole]));
    }
    let ballot = editor.globals.type_numeric(Scalar::U32, BALLOT_WORDS);
    editor.emit(Op::CompositeConstruct, ballot, &words)
}
