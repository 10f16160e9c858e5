//! Writes one instruction, with its line, names and decorations.

use spv::{Enumerant, Kind, Op, Pattern, Row};

use super::{Ids, Writer};
use crate::annotation::FLAG_DECORATIONS;
use crate::binary::first_word;
use crate::string::string_len;
use crate::{Annotation, Arena, Arguments, Flags, Inst, Line, Type, Value, limits};

const DECORATING_FLAGS: Flags = Flags::NON_UNIFORM.union(Flags::RELAXED_PRECISION).union(Flags::NO_CONTRACTION);

impl Writer<'_> {
    /// Writes an instruction whose few operands are words already.
    #[inline]
    pub(super) fn emit<const N: usize>(&mut self, op: Op, operands: [u32; N]) {
        self.out.push(first_word(op, N + 1));
        self.out.extend_from_slice(&operands);
    }

    /// Writes an instruction whose operands `write` pushes.
    #[inline]
    pub(super) fn emit_with(&mut self, op: Op, write: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        self.out.push(0);
        write(self);
        let words = self.out.len() - start;
        self.check(limits::INSTRUCTION_WORDS, words);
        self.out[start] = first_word(op, words);
    }

    #[inline]
    pub(super) fn push_id(&mut self, value: Value) {
        let id = self.ids.of(value);
        self.out.push(id);
    }

    /// Writes `inst` with the id `result`, or with none if that is 0. `id_of` gives the ids of its operands.
    #[inline(always)]
    pub(super) fn write_inst(
        &mut self,
        arena: &Arena,
        inst: &Inst,
        result: u32,
        id_of: impl Fn(&mut Ids, Value) -> u32,
    ) {
        let (values, literals) = (arena.values_of(inst), arena.literals_of(inst));
        let (start, out, ids) = (self.out.len(), &mut self.out, &mut self.ids);
        let (head, head_len) = match inst.ty {
            Type::NONE => ([result, 0], 1 + usize::from(result != 0)),
            ty => ([ids.of_global(ty.value()), result], 3),
        };
        let words = head_len + values.len() + literals.len();
        // To write three words and take some back is quicker than to test for each.
        out.extend_from_slice(&[first_word(inst.op, words), head[0], head[1]]);
        out.truncate(start + head_len);
        out.extend(values.iter().map(|&operand| id_of(ids, operand)));
        match *literals {
            // No limit on operands is lower than this one.
            [] if words <= limits::INDICES.max => {}
            [word] if matches!(inst.op, Op::Constant | Op::CompositeExtract) => self.out.push(word),
            _ => self.finish_inst(arena, inst, start, start + head_len),
        }
    }

    /// Adds the literals of the instruction at `start`, and checks its length.
    #[inline(never)]
    fn finish_inst(&mut self, arena: &Arena, inst: &Inst, start: usize, first_operand: usize) {
        let (values, literals) = (arena.values_of(inst), arena.literals_of(inst));
        let words = self.out.len() - start + literals.len();
        if words > limits::INDICES.max {
            self.check_operand_counts(inst.op, words, values.len(), literals.len());
        }
        match (inst.op, literals) {
            (_, []) => {}
            (Op::Intrinsic, _) => self.finish_intrinsic(start, first_operand, literals),
            (_, &[word]) if values.is_empty() => self.out.push(word),
            (Op::TypePointer | Op::SpecConstantOp, &[word]) => insert(&mut self.out, first_operand, word),
            (Op::ExtInst, &[number]) => insert(&mut self.out, first_operand + 1, number),
            _ => self.add_literals(inst.op, first_operand, literals, values),
        }
    }

    #[cold]
    fn finish_intrinsic(&mut self, start: usize, first_operand: usize, literals: &[u32]) {
        for (before, &[ids, word]) in literals[1..].as_chunks().0.iter().enumerate() {
            self.out.insert(first_operand + before + ids as usize, word);
        }
        self.out[start] = first_word(Op(literals[0] as u16), self.out.len() - start);
    }

    /// Puts `literals` in their places among the ids that were written from `start` on.
    fn add_literals(&mut self, op: Op, start: usize, literals: &[u32], values: &[Value]) {
        match op.row() {
            Some(row) if !row.ids_come_first() => self.interleave(row, start, literals, values.first().copied()),
            _ => append(&mut self.out, literals),
        }
    }

    #[inline(never)]
    fn interleave(&mut self, row: &Row, mut position: usize, mut literals: &[u32], first: Option<Value>) {
        let mut pattern = Pattern::new(row.operands());
        while let [word, ..] = *literals
            && position < self.out.len()
            && let Some(kind) = pattern.advance()
        {
            if kind.is_id() {
                position += 1;
                continue;
            }
            let len = if kind == Kind::LiteralString { string_len(literals).unwrap_or(1) } else { 1 };
            for &word in literals.split_off(..len).unwrap_or_default() {
                self.out.insert(position, word);
                position += 1;
            }
            match (kind, first) {
                (Kind::LiteralExtInstInteger, Some(set)) => {
                    pattern.saw_ext_inst(Kind::of_set(&self.module.text(set)), word)
                }
                _ => pattern.saw(kind, word),
            }
        }
        self.out.extend_from_slice(literals);
    }

    #[cold]
    fn check_operand_counts(&mut self, op: Op, words: usize, values: usize, literals: usize) {
        self.check(limits::INSTRUCTION_WORDS, words);
        match op {
            Op::TypeStruct => self.check(limits::STRUCT_MEMBERS, values),
            Op::TypeFunction => self.check(limits::PARAMETERS, values - 1),
            Op::AccessChain | Op::InBoundsAccessChain => self.check(limits::INDICES, values - 1),
            Op::CompositeExtract | Op::CompositeInsert => self.check(limits::INDICES, literals),
            _ => {}
        }
    }

    /// Writes an `OpLine`, unless the last one says the same. An instruction with no line inherits that one.
    #[inline(always)]
    pub(super) fn write_line(&mut self, line: Line) {
        if line != Line::NONE {
            self.write_location(line);
        }
    }

    #[inline(never)]
    fn write_location(&mut self, line: Line) {
        if let Some(location) = self.module.location(line)
            && self.location.replace(location) != Some(location)
        {
            let file = self.ids.of(location.file);
            self.emit(Op::Line, [file, location.line, location.column]);
        }
    }

    #[inline(always)]
    pub(super) fn write_annotations(&mut self, arena: &Arena, value: Value, id: u32) {
        if (arena[value].flags.intersects(DECORATING_FLAGS) || arena.was_annotated(value)) && id != 0 {
            self.write_each_annotation(arena, value, id);
        }
    }

    #[inline(never)]
    fn write_each_annotation(&mut self, arena: &Arena, value: Value, id: u32) {
        let flags = arena[value].flags;
        for (flag, decoration) in FLAG_DECORATIONS {
            if flags.contains(flag) {
                self.sections.decorations.extend([first_word(Op::Decorate, 3), id, decoration.0]);
            }
        }
        for annotation in arena.annotations(value) {
            self.write_annotation(annotation, id);
        }
    }

    #[inline(always)]
    fn write_annotation(&mut self, Annotation { member, decoration, arguments }: Annotation<'_>, id: u32) {
        let Some(decoration) = decoration else {
            let (out, text) = (&mut self.sections.names, arguments.words());
            let start = out.len();
            match member {
                None => out.extend_from_slice(&[first_word(Op::Name, 2 + text.len()), id]),
                Some(member) => out.extend_from_slice(&[first_word(Op::MemberName, 3 + text.len()), id, member]),
            }
            append(out, text);
            let words = out.len() - start;
            return self.check(limits::INSTRUCTION_WORDS, words);
        };
        let (whole, of_member, count) = match arguments {
            Arguments::Literals(words) => (Op::Decorate, Op::MemberDecorate, words.len()),
            Arguments::Strings(words) => (Op::DecorateString, Op::MemberDecorateString, words.len()),
            Arguments::Ids(ids) => (Op::DecorateId, Op::MemberDecorateIdEXT, ids.len()),
        };
        let (out, words) = (&mut self.sections.decorations, 3 + usize::from(member.is_some()) + count);
        match member {
            None => out.extend_from_slice(&[first_word(whole, words), id, decoration.0]),
            Some(member) => out.extend_from_slice(&[first_word(of_member, words), id, member, decoration.0]),
        }
        match arguments {
            Arguments::Ids(ids) => out.extend(ids.iter().map(|&argument| self.ids.of(argument))),
            _ => append(out, arguments.words()),
        }
        self.check(limits::INSTRUCTION_WORDS, words);
    }
}

/// Spares the usual one or two words a call of `memcpy`.
#[inline(always)]
fn append(out: &mut Vec<u32>, words: &[u32]) {
    match *words {
        [] => {}
        [only] => out.push(only),
        [first, second] => out.extend_from_slice(&[first, second]),
        _ => out.extend_from_slice(words),
    }
}

/// [`Vec::insert`] for a place near the end, where a call of `memmove` takes longer than the moves.
#[inline(always)]
fn insert(out: &mut Vec<u32>, position: usize, mut word: u32) {
    for later in &mut out[position..] {
        std::mem::swap(later, &mut word);
    }
    out.push(word);
}
