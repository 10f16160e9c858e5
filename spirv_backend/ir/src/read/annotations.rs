//! Reads what comes before the ids that it names: entry points, execution modes, names and decorations.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spv::{Decoration, ExecutionMode, ExecutionModel, Op};

use super::{Meaning, Reader};
use crate::binary::Instruction;
use crate::error::Result;
use crate::string::string_len;
use crate::{Annotation, Arena, Arguments, EntryPoint, Error, FunctionId, Mode, Value, decode_string};

/// The decorations of each `OpDecorationGroup`.
type Groups<'a> = FxHashMap<u32, Vec<Instruction<'a>>>;

/// A group gives each of its decorations to each of its targets. This bounds the product.
const MAX_GROUP_DECORATIONS: usize = 1 << 22;
/// How many of a global's annotations a new one is compared with, which keeps reading linear.
const MAX_COMPARED_ANNOTATIONS: usize = 16;

impl<'a> Reader<'a> {
    pub(super) fn read_postponed(&mut self) -> Result<()> {
        let (mut groups, mut budget) = (Groups::default(), MAX_GROUP_DECORATIONS);
        for inst in std::mem::take(&mut self.postponed) {
            let result = match inst.op {
                Op::EntryPoint => self.read_entry_point(inst.operands),
                Op::ExecutionMode | Op::ExecutionModeId => self.read_mode(inst),
                Op::GroupDecorate | Op::GroupMemberDecorate => self.apply_group(inst, &groups, &mut budget),
                _ if matches!(self.meaning(inst.operands[0]), Meaning::Group) => {
                    if inst.op != Op::Name {
                        groups.entry(inst.operands[0]).or_default().push(inst);
                    }
                    Ok(())
                }
                _ => self.apply(inst, inst.operands[0], None),
            };
            result.map_err(|error| inst.blame(error))?;
        }
        Ok(())
    }

    fn function_id(&mut self, id: u32) -> Result<FunctionId> {
        let value = self.value(id, None)?;
        self.module.as_function(value).ok_or_else(|| self.not_a(id, "a function"))
    }

    fn read_entry_point(&mut self, words: &[u32]) -> Result<()> {
        let (function, name) = (self.function_id(words[1])?, &words[2..]);
        if self.module.function(function).order.is_empty() {
            return Err(Error::malformed("an entry point has no body"));
        }
        let mut entry = EntryPoint::new(ExecutionModel(words[0]), function, decode_string(name));
        for &id in &name[string_len(name).unwrap_or(name.len())..] {
            let variable = self.value(id, None)?;
            if !self.module[variable].op.is_variable() {
                return Err(self.not_a(id, "a variable"));
            }
            entry.interface.push(variable);
        }
        self.module.entry_points.push(entry);
        Ok(())
    }

    fn read_mode(&mut self, inst: Instruction<'a>) -> Result<()> {
        let function = self.function_id(inst.operands[0])?;
        self.read_operands(inst, None)?;
        let mode = Mode {
            mode: ExecutionMode(self.literals[0]),
            values: self.values[1..].into(),
            literals: self.literals[1..].into(),
        };
        for entry in self.module.entry_points.iter_mut().filter(|entry| entry.function == function) {
            entry.modes.push(mode.clone());
        }
        Ok(())
    }

    fn apply_group(&mut self, inst: Instruction<'a>, groups: &Groups<'a>, budget: &mut usize) -> Result<()> {
        let decorations = groups.get(&inst.operands[0]).map_or(&[][..], Vec::as_slice);
        for target in inst.operands[1..].chunks(if inst.op == Op::GroupDecorate { 1 } else { 2 }) {
            let too_many = || Error::unsupported(format!("groups give more than {MAX_GROUP_DECORATIONS} decorations"));
            *budget = budget.checked_sub(decorations.len()).ok_or_else(too_many)?;
            for &decoration in decorations {
                self.apply(decoration, target[0], target.get(1).copied())?;
            }
        }
        Ok(())
    }

    /// Gives the name or decoration in `inst` to `target`.
    fn apply(&mut self, inst: Instruction<'a>, target: u32, mut member: Option<u32>) -> Result<()> {
        let mut words = &inst.operands[1..];
        if matches!(inst.op, Op::MemberName | Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT) {
            member = words.split_off_first().copied();
        }
        let is_name = matches!(inst.op, Op::Name | Op::MemberName);
        let decoration = if is_name { None } else { words.split_off_first().map(|&word| Decoration(word)) };
        let ids: SmallVec<[Value; 2]>;
        let arguments = match inst.op {
            Op::DecorateId | Op::MemberDecorateIdEXT => {
                ids = words.iter().map(|&id| self.value(id, None)).collect::<Result<_>>()?;
                Arguments::Ids(&ids)
            }
            Op::Decorate | Op::MemberDecorate if decoration.is_some_and(takes_ids) => {
                return Err(Error::unsupported("a decoration has ids outside OpDecorateId"));
            }
            Op::Decorate | Op::MemberDecorate => Arguments::Literals(words),
            _ => Arguments::Strings(words),
        };
        let annotation = Annotation { member, decoration, arguments };
        let Some((arena, value)) = self.annotated(target)? else { return Ok(()) };
        if member
            .is_some_and(|member| arena[value].op != Op::TypeStruct || member as usize >= arena.values(value).len())
        {
            return Err(Error::malformed(format!("id {target} has no such member")));
        }
        // Several ids can stand for one interned global, and its stride is there from the start.
        let is_shared = value.is_global() && arena[value].op != Op::TypeStruct;
        let repeats = |known: Annotation<'_>| known == annotation || is_name && known.decoration.is_none();
        if !(is_shared && arena.annotations(value).take(MAX_COMPARED_ANNOTATIONS).any(repeats)) {
            arena.annotate(value, annotation);
        }
        Ok(())
    }

    /// Where the annotations of `id` go. Those of a label go nowhere.
    fn annotated(&mut self, id: u32) -> Result<Option<(&mut Arena, Value)>> {
        Ok(match self.meaning(id) {
            Meaning::Local(function, value) => Some((&mut self.module.function_mut(function).arena, value)),
            Meaning::Label(..) => None,
            _ => {
                let value = self.value(id, None)?;
                Some((&mut self.module.globals, value))
            }
        })
    }
}

fn takes_ids(decoration: Decoration) -> bool {
    spv::Enumerant::row(decoration)
        .is_some_and(|row| !row.ids_come_first() || row.operands().iter().any(|operand| operand.kind.is_id()))
}
