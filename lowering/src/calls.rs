//! Calls: arguments are evaluated once, from left to right, and `out` arguments are copied back afterwards.

use hir::{Direction, ExprFlags, ExprId, ExprKind, FunctionId, Opaque, Storage, TypeKind, Variable, VariableId};
use ir::Value;
use ir::spv::{Op, StorageClass};
use smallvec::SmallVec;

use crate::context::{Lowering, Values};
use crate::functions::{BufferedCounter, Passing, Signature};
use crate::places::Place;

/// An `out` argument, and the variable that the callee writes in its stead.
pub(crate) struct CopyBack {
    argument: Place,
    copy: Place,
}

pub(crate) type CopyBacks = SmallVec<[CopyBack; 2]>;

impl Lowering<'_> {
    pub fn call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Value {
        let function = &self.hir.functions[id];
        let mut values = Values::new();
        let mut copy_backs = CopyBacks::new();
        let (mut indices, mut indexed) = (Values::new(), SmallVec::new());
        let mut counters = Vec::new();
        for (position, parameter_id) in function.parameters.ids().enumerate() {
            let (argument, parameter) = (arguments[position], &self.hir.variables[parameter_id]);
            values.push(match self.passing(parameter) {
                Passing::Value => self.value(argument),
                Passing::Original
                    if function.instruction.is_none()
                        && let Some(counter) = self.buffered_counter(argument, parameter_id) =>
                {
                    let place = self.place(argument);
                    counters.push(counter);
                    indices.extend_from_slice(&place.indices[1..]);
                    indexed.resize(indices.len(), parameter_id);
                    place.indices[0]
                }
                Passing::Original => {
                    let mut place = self.place(argument);
                    if function.instruction.is_none() {
                        indices.extend(self.take_indices(&mut place));
                        indexed.resize(indices.len(), parameter_id);
                    }
                    self.original(place, function.instruction.is_some(), &mut copy_backs)
                }
                Passing::Copy(_) if self.is_own_copy(arguments, position, parameter) => self.place(argument).base,
                Passing::Copy(direction) => {
                    let place = self.place(argument);
                    self.copy_for_call(place, parameter.ty, direction, &mut copy_backs)
                }
            });
        }
        let result = match function.instruction {
            Some(instruction) => self.raw_call(function, &self.hir.raw_instructions[instruction], arguments, &values),
            None => {
                values.extend_from_slice(&indices);
                let types = values.iter().map(|&value| self.type_of(value)).collect();
                let (callee, ty) =
                    (self.instance(id, Signature { types, indexed, counters }), self.ty(function.result));
                values.insert(0, callee);
                self.emit(Op::FunctionCall, ty, &values)
            }
        };
        self.copy_back(copy_backs);
        result
    }

    /// Where an argument lies, if it is an atomic counter that the relaxed rules have put in a buffer.
    fn buffered_counter(&self, mut argument: ExprId, parameter: VariableId) -> Option<BufferedCounter> {
        let (exprs, types) = (&self.hir.exprs, &self.hir.types);
        if types.kind(types.innermost(exprs[argument].ty)) != TypeKind::Opaque(Opaque::AtomicCounter) {
            return None;
        }
        while let ExprKind::Index(base, _) | ExprKind::Convert(base) = exprs[argument].kind {
            argument = base;
        }
        match (exprs[argument].kind, exprs[self.hir.root(argument)].kind) {
            (ExprKind::Variable(own), _) => Some(BufferedCounter { parameter, ..self.passed_counter(own)? }),
            (ExprKind::Member(_, member), ExprKind::Variable(buffer))
                if self.hir.variables[buffer].storage == Storage::Buffer =>
            {
                Some(BufferedCounter { parameter, buffer, member })
            }
            _ => None,
        }
    }

    /// Takes an opaque argument's path off it, unless a function can be given a pointer to where it leads.
    fn take_indices(&self, place: &mut Place) -> SmallVec<[Value; 4]> {
        use StorageClass as Class;
        let types = &self.hir.types;
        match place.class {
            Some(Class::UniformConstant) => place.row.take().into_iter().collect(),
            None | Some(Class::Uniform | Class::StorageBuffer | Class::TileAttachmentQCOM) => SmallVec::new(),
            _ if types.is_opaque(types.kind(types.innermost(place.ty))) => std::mem::take(&mut place.indices),
            _ => SmallVec::new(),
        }
    }

    /// A pointer to an argument. A function takes data only by a pointer to a whole local variable.
    fn original(&mut self, mut place: Place, is_for_instruction: bool, copy_backs: &mut CopyBacks) -> Value {
        let (types, ty) = (&self.hir.types, place.ty);
        let is_opaque = types.contains(ty, &|kind| types.is_opaque(kind));
        let is_part = !place.indices.is_empty() || !place.swizzle.lanes().is_empty();
        match place.class {
            Some(StorageClass::Uniform | StorageClass::StorageBuffer) if is_opaque => {
                self.fail(place.pointee, "a handle that lies in a block cannot be passed here")
            }
            _ if place.row.is_some() => self.fail(place.pointee, "a row of an array of descriptors has no pointer"),
            Some(StorageClass::TileAttachmentQCOM) if !is_for_instruction => self.load(&mut place),
            _ if is_opaque && (place.class.is_none() || place.viewed_as.is_some()) => self.load(&mut place),
            _ if is_opaque
                || (!is_part && place.class == Some(StorageClass::Function))
                || (is_for_instruction && place.swizzle.lanes().len() < 2) =>
            {
                self.pointer(&mut place)
            }
            _ => self.copy_for_call(place, ty, Direction::InOut, copy_backs),
        }
    }

    /// Whether an `out` argument is a whole local that the callee cannot tell from a copy.
    fn is_own_copy(&mut self, arguments: &[ExprId], position: usize, parameter: &Variable) -> bool {
        let exprs = &self.hir.exprs;
        let hir::Expr { kind: kind @ ExprKind::Variable(id), ty, .. } = exprs[arguments[position]] else {
            return false;
        };
        let Variable { storage, qualifiers, .. } = &self.hir.variables[id];
        let is_local = matches!(storage, Storage::Local | Storage::Parameter(_));
        let is_as_precise = !qualifiers.precision.is_relaxed() || parameter.qualifiers.precision.is_relaxed();
        let is_independent = |(other, &argument): (usize, &ExprId)| {
            other == position
                || (exprs[self.hir.root(argument)].kind != kind
                    && (other < position || !exprs[argument].flags.contains(ExprFlags::SIDE_EFFECTS)))
        };
        is_local && is_as_precise && ty == parameter.ty && arguments.iter().enumerate().all(is_independent)
    }

    /// A pointer to a new variable of type `ty`, which [`Self::copy_back`] stores in `argument`.
    pub fn copy_for_call(
        &mut self,
        mut argument: Place,
        ty: hir::Type,
        direction: Direction,
        pending: &mut CopyBacks,
    ) -> Value {
        let pointee = self.ty(ty);
        let pointer = self.temporary(pointee);
        if direction == Direction::InOut {
            let converted = self.at_full_precision(|this| {
                let content = this.load(&mut argument);
                this.convert(content, argument.ty, ty)
            });
            self.body.store(pointer, converted);
        }
        pending.push(CopyBack { argument, copy: Place::new(pointer, Some(StorageClass::Function), pointee, ty) });
        pointer
    }

    pub fn copy_back(&mut self, pending: CopyBacks) {
        for CopyBack { mut argument, copy } in pending {
            let content = self.body.load(copy.pointee, copy.base);
            self.at_full_precision(|this| {
                let converted = this.convert(content, copy.ty, argument.ty);
                this.store(&mut argument, converted);
            });
        }
    }
}
