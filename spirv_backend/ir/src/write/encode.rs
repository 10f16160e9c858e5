//! Writes one instruction, with its line, names and decorations.

use spv::{Enumerant, Kind, Op, Pattern, Row};

use super::Writer;
use crate::annotation::FLAG_DECORATIONS;
use crate::string::string_len;
use crate::{Annotation, Arena, Arguments, Flags, Line, Type, Value, limits};

const DECORATING_FLAGS: Flags = Flags::NON_UNIFORM.union(Flags::RELAXED_PRECISION).union(Flags::NO_CONTRACTION);

#[inline]
pub(super) fn first_word(op: Op, words: usize) -> u32 {
    (words as u32) << 16 | u32::from(op.0)
}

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
        let id = self.id(value);
        self.out.push(id);
    }

    /// Writes `value` with the id `result`, or with none if that is 0. `resolve` maps its operands.
    #[inline(always)]
    pub(super) fn write_inst(&mut self, arena: &Arena, value: Value, result: u32, resolve: impl Fn(Value) -> Value) {
        let (inst, values, literals) = (arena[value], arena.values(value), arena.literals(value));
        let op = if inst.op == Op::Intrinsic { Op(literals[0] as u16) } else { inst.op };
        self.emit_with(op, |this| {
            if inst.ty != Type::NONE {
                this.push_id(inst.ty.value());
            }
            if result != 0 {
                this.out.push(result);
            }
            let start = this.out.len();
            values.iter().for_each(|&operand| this.push_id(resolve(operand)));
            if !literals.is_empty() {
                this.add_literals(inst.op, start, literals, values.first().copied());
            }
        });
        if values.len() + literals.len() > limits::INDICES.max {
            self.check_operand_counts(op, values.len(), literals.len());
        }
        self.write_annotations(arena, value, result);
    }

    /// Puts `literals` in their places among the ids that were written from `start` on.
    #[inline]
    fn add_literals(&mut self, op: Op, start: usize, literals: &[u32], first: Option<Value>) {
        match (op, literals) {
            (Op::TypePointer | Op::Variable, &[class]) => self.out.insert(start, class),
            (Op::ExtInst, &[number]) => self.out.insert(start + 1, number),
            (Op::Intrinsic, _) => {
                for (before, &[ids, word]) in literals[1..].as_chunks().0.iter().enumerate() {
                    self.out.insert(start + before + ids as usize, word);
                }
            }
            _ => match op.row() {
                Some(row) if !row.ids_come_first() => self.interleave(row, start, literals, first),
                _ => literals.iter().for_each(|&word| self.out.push(word)),
            },
        }
    }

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
    fn check_operand_counts(&mut self, op: Op, values: usize, literals: usize) {
        match op {
            Op::TypeStruct => self.check(limits::STRUCT_MEMBERS, values),
            Op::TypeFunction => self.check(limits::PARAMETERS, values - 1),
            Op::AccessChain | Op::InBoundsAccessChain => self.check(limits::INDICES, values - 1),
            Op::CompositeExtract | Op::CompositeInsert => self.check(limits::INDICES, literals),
            _ => {}
        }
    }

    /// Writes an `OpLine`, unless the last one says the same. An instruction with no line inherits that one.
    #[inline]
    pub(super) fn write_line(&mut self, line: Line) {
        if line != Line::NONE
            && let Some(location) = self.module.location(line)
            && self.location.replace(location) != Some(location)
        {
            let file = self.id(location.file);
            self.emit(Op::Line, [file, location.line, location.column]);
        }
    }

    #[inline]
    pub(super) fn write_annotations(&mut self, arena: &Arena, value: Value, id: u32) {
        if (arena[value].flags.intersects(DECORATING_FLAGS) || arena.was_annotated(value)) && id != 0 {
            self.write_each_annotation(arena, value, id);
        }
    }

    fn write_each_annotation(&mut self, arena: &Arena, value: Value, id: u32) {
        for (flag, decoration) in FLAG_DECORATIONS {
            if arena[value].flags.contains(flag) {
                self.sections.decorations.extend([first_word(Op::Decorate, 3), id, decoration.0]);
            }
        }
        for annotation in arena.annotations(value) {
            self.write_annotation(annotation, id);
        }
    }

    #[inline]
    fn write_annotation(&mut self, Annotation { member, decoration, arguments }: Annotation<'_>, id: u32) {
        let (whole, of_member) = match arguments {
            _ if decoration.is_none() => (Op::Name, Op::MemberName),
            Arguments::Literals(_) => (Op::Decorate, Op::MemberDecorate),
            Arguments::Strings(_) => (Op::DecorateString, Op::MemberDecorateString),
            Arguments::Ids(_) => (Op::DecorateId, Op::MemberDecorateIdEXT),
        };
        let ids = if let Arguments::Ids(ids) = arguments { ids } else { &[] };
        let optional = usize::from(member.is_some()) + usize::from(decoration.is_some());
        let words = 2 + optional + arguments.words().len() + ids.len();
        self.check(limits::INSTRUCTION_WORDS, words);

        let out = if decoration.is_some() { &mut self.sections.decorations } else { &mut self.sections.names };
        out.extend_from_slice(&[first_word(if member.is_some() { of_member } else { whole }, words), id]);
        if let Some(member) = member {
            out.push(member);
        }
        if let Some(decoration) = decoration {
            out.push(decoration.0);
        }
        out.extend_from_slice(arguments.words());
        for &argument in ids {
            let id = self.id(argument);
            self.sections.decorations.push(id);
        }
    }
}
