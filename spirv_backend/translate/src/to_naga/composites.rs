//! Builds vectors, matrices, arrays and structs, takes them apart, and chooses between them.

use ir::spv::Op;
use ir::{Function, Globals, Type, Value};
use naga::Expression;

use super::places::Index;
use super::{Body, Expr};
use crate::Result;

/// Makes `vec3(x, x, x)` use `x` once, so that it needs no name.
pub(super) fn shorten_splats(globals: &Globals, function: &mut Function) {
    for inst in function.all() {
        if function[inst].op == Op::CompositeConstruct
            && let &[first, ref rest @ ..] = function.values(inst)
            && rest.iter().all(|&part| part == first)
            && globals[function[inst].ty].op == Op::TypeVector
            && globals.is_scalar(function.type_of(globals, first))
        {
            function.rewrite(inst, Op::CompositeConstructReplicateEXT, &[first], &[]);
        }
    }
}

impl Body<'_, '_> {
    pub fn composite_operation(&mut self, inst: Value) -> Result<Option<Expr>> {
        let (ty, literals) = (self.type_of(inst), self.function.literals(inst));
        let path = || literals.iter().map(|&index| Index::Fixed(index));
        Ok(Some(match (self.function[inst].op, self.function.values(inst)) {
            (Op::CompositeConstruct | Op::CompositeConstructReplicateEXT, parts) => self.construct(ty, parts)?,
            (Op::CompositeExtract, &[composite]) => {
                let whole = self.value(composite)?;
                path().fold(whole, |base, index| self.access(base, index))
            }
            (Op::VectorExtractDynamic, &[vector, index]) => {
                let (base, index) = (self.value(vector)?, self.index(self.type_of(vector), index)?);
                self.access(base, index)
            }
            (Op::CompositeInsert, &[part, composite]) => self.insert(composite, path(), part)?,
            (Op::VectorInsertDynamic, &[vector, part, index]) => {
                let index = self.index(ty, index)?;
                self.insert(vector, [index].into_iter(), part)?
            }
            (Op::VectorShuffle, &[first, second]) => self.shuffle(ty, [first, second], literals)?,
            (Op::CopyLogical, &[value]) => {
                let original = self.value(value)?;
                self.copy(original, self.type_of(value), ty, &mut 0)?
            }
            (Op::Select, &[condition, accept, reject]) => self.choose(ty, condition, accept, reject)?,
            _ => return Ok(None),
        }))
    }

    fn construct(&mut self, whole: Type, parts: &[Value]) -> Result<Expr> {
        let (ty, count) = (self.unit.ty(whole)?, self.unit.count(whole)?);
        if let &[part] = parts {
            if self.ir[whole].op == Op::TypeVector {
                let value = self.value(part)?;
                return Ok(if self.type_of(part) == whole { value } else { self.splat(value, count) });
            }
            let components = vec![self.shared(part)?; self.count_parts(whole, &mut 0)? as usize];
            return Ok(self.add(Expression::Compose { ty, components }));
        }
        let components = parts.iter().map(|&part| self.value(part)).collect::<Result<_>>()?;
        Ok(self.add(Expression::Compose { ty, components }))
    }

    fn insert(&mut self, composite: Value, path: impl Iterator<Item = Index>, part: Value) -> Result<Expr> {
        let (ty, original) = (self.unit.ty(self.type_of(composite))?, self.value(composite)?);
        let (part, copy) = (self.value(part)?, self.local_with("copy", ty, original));
        let pointer = path.fold(copy, |base, index| self.access(base, index));
        self.store(pointer, part);
        Ok(self.load(copy))
    }

    fn shuffle(&mut self, ty: Type, vectors: [Value; 2], indices: &[u32]) -> Result<Expr> {
        let (shape, first_count) = (self.unit.shape(ty)?, self.shape_of(vectors[0])?.count);
        // Each is a vector and a component. One that is undefined may be any.
        let source = |&index: &u32| match index {
            u32::MAX => (vectors[0], 0),
            _ if index < first_count => (vectors[0], index),
            _ => (vectors[1], index - first_count),
        };
        let sources: Vec<(Value, u32)> = indices.iter().map(source).collect();
        let runs: Vec<_> = sources.chunk_by(|one, next| one.0 == next.0).collect();
        let mut built: Vec<(Value, Expr)> = Vec::new();
        let mut components = Vec::new();
        for run in &runs {
            let vector = run[0].0;
            let base = match built.iter().find(|built| built.0 == vector) {
                Some(built) => built.1,
                None if runs.len() > vectors.len() => self.shared(vector)?,
                None => self.value(vector)?,
            };
            built.push((vector, base));
            let indices: Vec<u32> = run.iter().map(|source| source.1).collect();
            let is_whole = indices.iter().copied().eq(0..self.shape_of(vector)?.count);
            components.push(if is_whole { base } else { self.swizzle(base, &indices) });
        }
        Ok(if let [only] = components[..] { only } else { self.compose(shape, components) })
    }

    /// `value`, a `from`, as a `to` that differs only in its layout.
    fn copy(&mut self, value: Expr, from: Type, to: Type, parts: &mut usize) -> Result<Expr> {
        let ty = self.unit.ty(to)?;
        if self.unit.ty(from)? == ty {
            return Ok(value);
        }
        let (value, mut components) = (self.share(value), Vec::new());
        for index in 0..self.count_parts(to, parts)? {
            let [from, to] = [from, to].map(|ty| self.ir.member_type(ty, index).unwrap_or(ty));
            let part = self.part(value, index);
            components.push(self.copy(part, from, to, parts)?);
        }
        Ok(self.add(Expression::Compose { ty, components }))
    }

    /// `select` takes only scalars and vectors.
    fn choose(&mut self, result: Type, condition: Value, accept: Value, reject: Value) -> Result<Expr> {
        let ty = self.unit.ty(result)?;
        let (condition, accept, reject) = (self.value(condition)?, self.value(accept)?, self.value(reject)?);
        if self.ir.is_scalar(result) || self.ir[result].op == Op::TypeVector {
            return Ok(self.select(condition, accept, reject));
        }
        let chosen = self.local_with("chosen", ty, reject);
        self.when(condition, |this| {
            this.store(chosen, accept);
            Ok(())
        })?;
        Ok(self.load(chosen))
    }
}
