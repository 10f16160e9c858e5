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
        self.out.extend([first_word(op, N + 1)].into_iter().chain(operands));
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
        let (values, literals) = arena.operands(inst);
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
        // No limit on operands is lower than this one.
        if words > limits::INDICES.max {
            self.check_operand_counts(inst.op, words, values.len(), literals.len());
        }
        match (inst.op, literals) {
            (_, []) => {}
            (Op::Intrinsic, _) => self.finish_intrinsic(start, start + head_len, literals),
            (_, &[word]) if values.is_empty() || inst.op == Op::CompositeExtract => self.out.push(word),
            (Op::TypePointer, &[class]) => {
                let pointee = std::mem::replace(&mut self.out[start + head_len], class);
                self.out.push(pointee);
            }
            _ => self.add_literals(inst.op, start + head_len, literals, values),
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
            _ if op == Op::ExtInst && literals.len() == 1 => self.out.insert(start + 1, literals[0]),
            Some(row) if !row.ids_come_first() => self.interleave(row, start, literals, values.first().copied()),
            _ => self.out.extend(literals.iter().copied()),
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
            let id = self.ids.of(argument);
            self.sections.decorations.push(id);
        }
    }
}
