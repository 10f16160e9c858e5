//! Calls: arguments are evaluated once, from left to right, and `out` arguments are copied back afterwards.

use hir::{
    Direction, ExprFlags, ExprId, ExprKind, Function, FunctionId, Opaque, Qualifier, RawInstruction, Storage, TypeKind,
    Variable, VariableId,
};
use ir::spv::{self, Op, StorageClass, since};
use ir::{Operand, Type, Value};
use smallvec::SmallVec;

use crate::access::memory;
use crate::access::place::Place;
use crate::declarations::functions::Passing;
use crate::declarations::raw::{Operands, literal_words};
use crate::declarations::tables::instances::{BufferedCounter, Signature};
use crate::declarations::{Declarations, functions, raw};
use crate::expressions::Expressions;
use crate::handles::Values;

/// An `out` argument, and the variable that the callee writes in its stead.
pub struct CopyBack {
    argument: Place,
    copy: Place,
}

pub type CopyBacks = SmallVec<[CopyBack; 2]>;

impl Expressions<'_, '_> {
    pub fn call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Value {
        let function = &self.hir.functions[id];
        let mut values = Values::new();
        let mut copy_backs = CopyBacks::new();
        let (mut indices, mut indexed) = (Values::new(), SmallVec::new());
        let mut counters = Vec::new();
        for (position, parameter_id) in function.parameters.ids().enumerate() {
            let (argument, parameter) = (arguments[position], &self.hir.variables[parameter_id]);
            values.push(match functions::passing(self.hir, parameter) {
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
                        indices.extend(take_indices(self.hir, &mut place));
                        indexed.resize(indices.len(), parameter_id);
                    }
                    original(self.decls, place, function.instruction.is_some(), &mut copy_backs)
                }
                Passing::Copy(_) if is_own_copy(self.hir, arguments, position, parameter) => self.place(argument).base,
                Passing::Copy(direction) => {
                    let place = self.place(argument);
                    copy_for_call(self.decls, place, parameter.ty, direction, &mut copy_backs)
                }
            });
        }
        let result = match function.instruction {
            Some(instruction) => {
                raw_call(self.decls, function, &self.hir.raw_instructions[instruction], arguments, &values)
            }
            None => {
                values.extend_from_slice(&indices);
                let types = values.iter().map(|&value| self.decls.out.type_of(value)).collect();
                let callee = self.decls.instance(id, Signature { types, indexed, counters });
                let ty = self.decls.ty(function.result);
                values.insert(0, callee);
                self.decls.out.emit(Op::FunctionCall, ty, &values)
            }
        };
        copy_back(self.decls, copy_backs);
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
}

/// Takes an opaque argument's path off it, unless a function can be given a pointer to where it leads.
fn take_indices(hir: &hir::Module, place: &mut Place) -> SmallVec<[Value; 4]> {
    use StorageClass as Class;
    let types = &hir.types;
    match place.class {
        Some(Class::UniformConstant) => place.row.take().into_iter().collect(),
        None | Some(Class::Uniform | Class::StorageBuffer | Class::TileAttachmentQCOM) => SmallVec::new(),
        _ if types.is_opaque(types.kind(types.innermost(place.ty))) => std::mem::take(&mut place.indices),
        _ => SmallVec::new(),
    }
}

/// A pointer to an argument. A function takes data only by a pointer to a whole local variable.
fn original(decls: &mut Declarations, mut place: Place, is_for_instruction: bool, copy_backs: &mut CopyBacks) -> Value {
    let (types, ty) = (&decls.hir.types, place.ty);
    let is_opaque = types.contains(ty, &|kind| types.is_opaque(kind));
    let is_part = !place.indices.is_empty() || !place.swizzle.lanes().is_empty();
    match place.class {
        Some(StorageClass::Uniform | StorageClass::StorageBuffer) if is_opaque => {
            decls.out.fail(place.pointee, "a handle that lies in a block cannot be passed here")
        }
        _ if place.row.is_some() => decls.out.fail(place.pointee, "a row of an array of descriptors has no pointer"),
        Some(StorageClass::TileAttachmentQCOM) if !is_for_instruction => memory::load(decls, &mut place),
        _ if is_opaque && (place.class.is_none() || place.viewed_as.is_some()) => memory::load(decls, &mut place),
        _ if is_opaque
            || (!is_part && place.class == Some(StorageClass::Function))
            || (is_for_instruction && place.swizzle.lanes().len() < 2) =>
        {
            memory::pointer(decls, &mut place)
        }
        _ => copy_for_call(decls, place, ty, Direction::InOut, copy_backs),
    }
}

/// Whether an `out` argument is a whole local that the callee cannot tell from a copy.
fn is_own_copy(hir: &hir::Module, arguments: &[ExprId], position: usize, parameter: &Variable) -> bool {
    let exprs = &hir.exprs;
    let hir::Expr { kind: kind @ ExprKind::Variable(id), ty, .. } = exprs[arguments[position]] else {
        return false;
    };
    let Variable { storage, qualifiers, .. } = &hir.variables[id];
    let is_local = matches!(storage, Storage::Local | Storage::Parameter(_));
    let is_as_precise = !qualifiers.precision.is_relaxed() || parameter.qualifiers.precision.is_relaxed();
    let is_independent = |(other, &argument): (usize, &ExprId)| {
        other == position
            || (exprs[hir.root(argument)].kind != kind
                && (other < position || !exprs[argument].flags.contains(ExprFlags::SIDE_EFFECTS)))
    };
    is_local && is_as_precise && ty == parameter.ty && arguments.iter().enumerate().all(is_independent)
}

/// A pointer to a new variable of type `ty`, which [`copy_back`] stores in `argument`.
fn copy_for_call(
    decls: &mut Declarations,
    mut argument: Place,
    ty: hir::Type,
    direction: Direction,
    pending: &mut CopyBacks,
) -> Value {
    let pointee = decls.ty(ty);
    let pointer = decls.out.temporary(pointee);
    if direction == Direction::InOut {
        let precision = decls.out.suspend_precision();
        let content = memory::load(decls, &mut argument);
        let converted = decls.convert(content, argument.ty, ty);
        decls.out.node.precision = precision;
        decls.out.body.store(pointer, converted);
    }
    pending.push(CopyBack { argument, copy: Place::new(pointer, Some(StorageClass::Function), pointee, ty) });
    pointer
}

fn copy_back(decls: &mut Declarations, pending: CopyBacks) {
    for CopyBack { mut argument, copy } in pending {
        let content = decls.out.body.load(copy.pointee, copy.base);
        let precision = decls.out.suspend_precision();
        let converted = decls.convert(content, copy.ty, argument.ty);
        memory::store(decls, &mut argument, converted);
        decls.out.node.precision = precision;
    }
}

/// A call to a `spirv_instruction` function, whose `arguments` have the given `values`.
fn raw_call(
    decls: &mut Declarations,
    function: &Function,
    instruction: &RawInstruction,
    arguments: &[ExprId],
    values: &[Value],
) -> Value {
    let hir = decls.hir;
    let mut operands = Operands::new();
    for ((parameter, &argument), &value) in hir.variables[function.parameters].iter().zip(arguments).zip(values) {
        match (parameter.qualifiers.has(Qualifier::SPIRV_LITERAL), hir.exprs[argument].kind) {
            (true, ExprKind::Constant(scalars)) => {
                operands.extend(hir.scalars[scalars].iter().copied().flat_map(literal_words));
            }
            (true, ExprKind::String(index)) => operands.extend(raw::string_words(decls.hir, index)),
            _ => operands.push(Operand::Value(value)),
        }
    }
    let inst = match &instruction.set {
        Some(name) => {
            if name.starts_with(spv::set::NON_SEMANTIC_PREFIX) && decls.out.module.version < since::NON_SEMANTIC_SETS {
                decls.out.module.require_extension("SPV_KHR_non_semantic_info");
            }
            let ty = decls.ty(function.result);
            let set = decls.out.module.import_set(name);
            operands.insert_many(0, [Operand::Value(set), Operand::Literal(instruction.number)]);
            decls.out.body.intrinsic(Op::ExtInst, ty, &operands)
        }
        None => {
            let ty = if function.result == hir::Type::VOID { Type::NONE } else { decls.ty(function.result) };
            let op = raw::raw_opcode(&mut decls.out, instruction);
            decls.out.body.intrinsic(op, ty, &operands)
        }
    };
    if function.result != hir::Type::VOID {
        decls.out.apply_node(inst);
    }
    inst
}
