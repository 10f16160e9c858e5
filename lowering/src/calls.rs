//! Calls: arguments are evaluated once, from left to right, and `out` arguments are copied back afterwards.

use hir::{Direction, ExprFlags, ExprId, ExprKind, FunctionId};
use ir::Value;
use ir::spv::{Op, StorageClass};
use smallvec::SmallVec;

use crate::context::{Lowering, Values};
use crate::functions::Passing;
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
        for (position, parameter) in self.hir.variables[function.parameters].iter().enumerate() {
            let argument = arguments[position];
            values.push(match self.passing(parameter) {
                Passing::Value => self.value(argument),
                Passing::Original => self.original(argument, function.instruction.is_some(), &mut copy_backs),
                Passing::Copy(_) if self.is_own_copy(arguments, position, parameter.ty) => self.place(argument).base,
                Passing::Copy(direction) => {
                    let place = self.place(argument);
                    self.copy_for_call(place, parameter.ty, direction, &mut copy_backs)
                }
            });
        }
        let result = match function.instruction {
            Some(instruction) => self.raw_call(function, &self.hir.raw_instructions[instruction], arguments, &values),
            None => {
                let signature = values.iter().map(|&value| self.type_of(value)).collect();
                let (callee, ty) = (self.instance(id, signature), self.ty(function.result));
                values.insert(0, callee);
                self.emit(Op::FunctionCall, ty, &values)
            }
        };
        self.copy_back(copy_backs);
        result
    }

    /// A pointer to an argument. A function takes data only by a pointer to a whole local variable.
    fn original(&mut self, argument: ExprId, is_for_instruction: bool, copy_backs: &mut CopyBacks) -> Value {
        let mut place = self.place(argument);
        let (types, ty) = (&self.hir.types, place.ty);
        let is_opaque = types.contains(ty, &|kind| types.is_opaque(kind));
        let is_part = !place.indices.is_empty() || !place.swizzle.lanes().is_empty();
        match place.class {
            Some(StorageClass::Uniform | StorageClass::StorageBuffer) if is_opaque => self
                .fail(place.pointee, "under the relaxed Vulkan rules an atomic counter cannot be passed to a function"),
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
    fn is_own_copy(&mut self, arguments: &[ExprId], position: usize, parameter: hir::Type) -> bool {
        let exprs = &self.hir.exprs;
        let hir::Expr { kind: kind @ ExprKind::Variable(id), ty, .. } = exprs[arguments[position]] else {
            return false;
        };
        let is_local = matches!(self.hir.variables[id].storage, hir::Storage::Local | hir::Storage::Parameter(_));
        let is_independent = |(other, &argument): (usize, &ExprId)| {
            other == position
                || (exprs[self.hir.root(argument)].kind != kind
                    && (other < position || !exprs[argument].flags.contains(ExprFlags::SIDE_EFFECTS)))
        };
        is_local && ty == parameter && arguments.iter().enumerate().all(is_independent)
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

    /// The precision of a call is that of its result, and says nothing of its arguments.
    fn at_full_precision<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let precision = std::mem::take(&mut self.node.precision);
        let result = emit(self);
        self.node.precision = precision;
        result
    }
}
