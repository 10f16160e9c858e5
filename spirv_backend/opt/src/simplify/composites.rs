//! Takes structs, arrays and matrices apart where they were put together.

use ir::spv::Op;
use ir::{Type, Value};
use smallvec::SmallVec;

use super::Simplifier;
use crate::context::Values;
use crate::fold;

/// How many insertions an extraction looks through.
const MAX_STEPS: usize = 32;
/// An insertion into a composite of more parts is not turned into a new composite.
const MAX_PARTS: usize = 16;

type Path = SmallVec<[u32; 4]>;

impl Simplifier<'_, '_> {
    /// A lane always comes from its vector in a step of its own, so that lanes of one vector can be recognised.
    pub(super) fn rewrite_extract(&mut self, inst: Value) -> Option<Value> {
        let (ty, original) = (self.cx.function[inst].ty, self.cx.function.values(inst)[0]);
        if let Some((vector, lane)) = self.cx.extracted_lane(inst) {
            return self.extract_lane(vector, lane, ty);
        }
        let mut composite = original;
        let mut path = Path::from_slice(self.cx.function.literals(inst));
        for _ in 0..MAX_STEPS {
            if path.is_empty() || !self.step_into(&mut composite, &mut path, ty) {
                break;
            }
        }
        let Some((&last, leading)) = path.split_last() else { return Some(composite) };
        let holder = self.part_type(composite, leading)?;
        if !leading.is_empty() && self.cx.is_vector(holder) {
            let vector = self.emit(Op::CompositeExtract, holder, &[composite], leading);
            return Some(self.emit(Op::CompositeExtract, ty, &[vector], &[last]));
        }
        (composite != original).then(|| self.emit(Op::CompositeExtract, ty, &[composite], &path))
    }

    fn part_type(&self, composite: Value, path: &[u32]) -> Option<Type> {
        path.iter().try_fold(self.cx.ty(composite), |ty, &index| self.cx.globals.member_type(ty, index))
    }

    /// Moves to an earlier value that has the part at `path`, which is of type `ty`. Returns whether there is one.
    fn step_into(&self, composite: &mut Value, path: &mut Path, ty: Type) -> bool {
        let whole = self.cx.ty(*composite);
        if composite.is_global() || self.cx.is_vector(whole) || self.cx.globals.member_count(whole).is_none() {
            return false;
        }
        let function = &*self.cx.function;
        let literals = function.literals(*composite);
        let (next, consumed) = match (function[*composite].op, function.values(*composite)) {
            (Op::CompositeConstruct, parts) => (parts[path[0] as usize], 1),
            (Op::CompositeInsert, &[object, _]) if path.starts_with(literals) => (object, literals.len()),
            (Op::CompositeInsert, &[_, rest]) if !literals.starts_with(path) => (rest, 0),
            (Op::CopyLogical, &[source]) if self.part_type(source, path) == Some(ty) => (source, 0),
            (Op::CompositeExtract, &[source]) if literals.len() + path.len() <= ir::limits::INDICES.max => {
                path.insert_from_slice(0, literals);
                (source, 0)
            }
            _ => return false,
        };
        path.drain(..consumed);
        *composite = next;
        true
    }

    /// Recognises a composite that is put together from all the parts of another.
    pub(super) fn rewrite_construct(&mut self, inst: Value) -> Option<Value> {
        let (function, globals) = (&*self.cx.function, &*self.cx.globals);
        let (ty, parts) = (function[inst].ty, function.values(inst));
        let source_of = |part: Value| {
            let &[source] = self.cx.operands_if(part, Op::CompositeExtract)? else { return None };
            function.literals(part).split_last().map(|(&index, path)| (source, path, index))
        };
        let (source, path, _) = source_of(*parts.first()?)?;
        if !parts.iter().zip(0..).all(|(&part, index)| source_of(part) == Some((source, path, index))) {
            return None;
        }
        let (source_type, path) = (self.part_type(source, path)?, Path::from_slice(path));
        let is_logical_copy = self.cx.facts.has_copy_logical
            && globals[source_type].op == globals[ty].op
            && globals[ty].op.is_aggregate_type()
            && globals.values(source_type) == globals.values(ty);
        if source_type != ty && !is_logical_copy {
            return None;
        }
        let whole =
            if path.is_empty() { source } else { self.emit(Op::CompositeExtract, source_type, &[source], &path) };
        Some(if source_type == ty { whole } else { self.emit(Op::CopyLogical, ty, &[whole], &[]) })
    }

    /// An insertion hides one to the same place. One into a composite whose parts are at hand is another such composite.
    pub(super) fn rewrite_insert(&mut self, inst: Value) -> Option<Value> {
        let (ty, &[object, composite]) = (self.cx.function[inst].ty, self.cx.function.values(inst)) else {
            return None;
        };
        let path = Path::from_slice(self.cx.function.literals(inst));
        if let Some(&[_, base]) = self.cx.operands_if(composite, Op::CompositeInsert)
            && self.cx.function.literals(composite).starts_with(&path)
        {
            return Some(self.emit(Op::CompositeInsert, ty, &[object, base], &path));
        }
        let (&index, rest) = path.split_first()?;
        if self.cx.globals.member_count(ty)? as usize > MAX_PARTS {
            return None;
        }
        let mut parts = match self.cx.operands_if(composite, Op::CompositeConstruct) {
            Some(parts) => Values::from_slice(parts),
            None if composite.is_global() => Values::from_slice(&fold::parts(self.cx.globals, composite)?),
            None => return None,
        };
        let part = parts.get_mut(index as usize)?;
        *part = if rest.is_empty() {
            object
        } else {
            self.emit(Op::CompositeInsert, self.cx.ty(*part), &[object, *part], rest)
        };
        Some(self.emit(Op::CompositeConstruct, ty, &parts, &[]))
    }
}
