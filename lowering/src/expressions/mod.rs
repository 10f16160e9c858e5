//! Expressions, and the order in which their operands are evaluated.
//!
//! The files here are one recursive walk over an expression. What needs no further operand is a plain function over a
//! lower layer.

mod calls;
mod descriptor_arrays;
mod intrinsics;
mod locals;
mod places;

use hir::{Binary, ExprFlags, ExprId, ExprKind, ScalarType, TypeKind};
use ir::spv::{Decoration, Op, StorageClass};
use ir::{Merge, Type, Value};

use crate::access::memory;
use crate::access::place::Place;
use crate::declarations::Declarations;
use crate::declarations::tables::instances::Signature;
use crate::emitter::Emitter;
use crate::handles::{Binding, Values};
use crate::operations::{constructors, operators};
use crate::shader;

/// Room for the operators that wait in any but a very long expression.
const USUAL_CHAIN_LENGTH: usize = 32;

pub struct Expressions<'d, 'a> {
    pub decls: &'d mut Declarations<'a>,
    /// Of the function being defined.
    pub signature: Signature,
    hir: &'a hir::Module,
    /// The expressions whose first operand is being translated, innermost last.
    chain: Vec<ExprId>,
    /// The places of the enclosing updates, such as `+=`, each with its content once that has been read.
    updates: Vec<(Place, Value)>,
}

impl<'d, 'a> Expressions<'d, 'a> {
    /// For the bodies of functions.
    pub fn new(decls: &'d mut Declarations<'a>) -> Self {
        Expressions::with_chain(decls, Vec::with_capacity(USUAL_CHAIN_LENGTH))
    }

    #[inline]
    fn with_chain(decls: &'d mut Declarations<'a>, chain: Vec<ExprId>) -> Self {
        Expressions { hir: decls.hir, decls, signature: Signature::default(), chain, updates: Vec::new() }
    }
}

/// Evaluates an expression that a declaration holds. It depends on no function, nor on any expression around it.
pub fn evaluate_global(decls: &mut Declarations, expr: ExprId) -> Value {
    Expressions::with_chain(decls, Vec::new()).value(expr)
}

impl Expressions<'_, '_> {
    /// Evaluates an expression. One of type `void` gives a value that must not be used.
    #[inline(always)]
    pub fn value(&mut self, expr: ExprId) -> Value {
        match self.leaf(expr) {
            Some(value) => value,
            None => self.compound(expr),
        }
    }

    /// Half of all expressions are a variable that is a value already, or a 32-bit number. They emit nothing.
    #[inline]
    fn leaf(&mut self, expr: ExprId) -> Option<Value> {
        let hir::Expr { kind, ty, .. } = &self.hir.exprs[expr];
        match *kind {
            ExprKind::Variable(id) if let Some(Binding::Value(value)) = self.decls.variables.binding(id) => Some(value),
            ExprKind::Constant(scalars) => self.decls.word_constant(*ty, scalars),
            _ => None,
        }
    }

    fn compound(&mut self, expr: ExprId) -> Value {
        let outer = self.decls.out.node;
        let depth = self.chain.len();
        let mut first = expr;
        while let Some(operand) = self.leading_operand(first) {
            self.chain.push(first);
            first = operand;
        }
        self.decls.out.enter(first);
        let mut value = self.primary(first);
        while self.chain.len() > depth
            && let Some(next) = self.chain.pop()
        {
            self.decls.out.enter(next);
            value = self.resume(next, value);
        }
        self.decls.out.node = outer;
        value
    }

    /// The operand whose value an expression starts from, for the kinds that form long chains.
    #[inline]
    fn leading_operand(&self, expr: ExprId) -> Option<ExprId> {
        match self.hir.exprs[expr].kind {
            ExprKind::Binary(_, left, _) if !self.updates.is_empty() && is_previous(self.hir, left) => None,
            ExprKind::Convert(operand) if shader::marks_handle(self.hir, expr, operand) => None,
            ExprKind::Binary(_, first, _)
            | ExprKind::Sequence(first, _)
            | ExprKind::Convert(first)
            | ExprKind::Unary(_, first) => Some(first),
            _ => None,
        }
    }

    /// Finishes an expression whose leading operand has the value `first`.
    fn resume(&mut self, expr: ExprId, first: Value) -> Value {
        let hir::Expr { kind, ty, flags, .. } = self.hir.exprs[expr];
        match kind {
            ExprKind::Sequence(_, second) => self.value(second),
            ExprKind::Binary(operator @ (Binary::And | Binary::Or), _, right)
                if !may_speculate(&self.decls.out, &[right]) =>
            {
                self.short_circuit(first, operator == Binary::Or, right)
            }
            ExprKind::Binary(operator, left, right) => {
                let second = self.value(right);
                let ty = self.decls.ty(ty);
                let types = [self.hir.exprs[left].ty, self.hir.exprs[right].ty];
                operators::binary(&mut self.decls.out, operator, ty, types, [first, second])
            }
            ExprKind::Unary(operator, _) => {
                let ty = self.decls.ty(ty);
                operators::unary(&mut self.decls.out, operator, ty, first)
            }
            ExprKind::Convert(operand) if self.hir.exprs[operand].ty != ty => {
                self.decls.convert(first, self.hir.exprs[operand].ty, ty)
            }
            _ if flags.contains(ExprFlags::NON_UNIFORM) => {
                self.decls.out.emit(Op::CopyObject, self.decls.out.type_of(first), &[first])
            }
            _ => first,
        }
    }

    fn primary(&mut self, expr: ExprId) -> Value {
        let hir = self.hir;
        let hir::Expr { kind, ty, .. } = hir.exprs[expr];
        match kind {
            ExprKind::Constant(scalars) => self.decls.constant(ty, scalars),
            ExprKind::Zero => {
                let ty = self.decls.ty(ty);
                self.decls.out.module.const_null(ty)
            }
            ExprKind::String(index) => self.decls.out.module.string(&hir.strings[index as usize]),
            ExprKind::Function(function) => self.decls.function_value(function),
            ExprKind::Variable(variable) => match self.decls.binding(variable) {
                Binding::Value(value) => value,
                Binding::Memory { pointer, pointee, class: StorageClass::Function } => {
                    self.decls.out.emit(Op::Load, pointee, &[pointer])
                }
                Binding::Memory { .. } => {
                    let mut place = self.variable_place(variable);
                    memory::load(self.decls, &mut place)
                }
            },
            ExprKind::Length(operand) => self.length(operand, ty),
            ExprKind::Binary(operator, previous, right) => {
                // The left operand is the content of an update's place, which is read last.
                let second = self.value(right);
                let first = self.value(previous);
                let ty = self.decls.ty(ty);
                let types = [hir.exprs[previous].ty, hir.exprs[right].ty];
                operators::binary(&mut self.decls.out, operator, ty, types, [first, second])
            }
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, [then, otherwise], ty),
            ExprKind::Assign(target, source) => {
                let mut place = self.place(target);
                let value = self.value(source);
                memory::store(self.decls, &mut place, value);
                value
            }
            ExprKind::Update { place, value, yields_previous } => self.update(place, value, yields_previous),
            ExprKind::Previous => self.previous(),
            ExprKind::Construct(operands) => self.construct(ty, &hir.operands[operands]),
            ExprKind::Call(function, arguments) => self.call(function, &hir.operands[arguments]),
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(expr, intrinsic, &hir.operands[arguments]),
            ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Dereference(_)
            | ExprKind::Convert(_) => {
                let mut place = self.place(expr);
                memory::load(self.decls, &mut place)
            }
            ExprKind::Invalid | ExprKind::Unary(..) | ExprKind::Sequence(..) => {
                let ty = self.decls.ty(ty);
                self.decls.out.fail(ty, "this expression has an error")
            }
        }
    }

    /// Evaluates an expression for its effects.
    pub fn evaluate(&mut self, expr: ExprId) {
        let hir::Module { exprs, types, .. } = self.hir;
        // A stored Boolean may be any number, and is written back as 0 or 1.
        let is_copied_as_stored =
            |ty: hir::Type| ty.numeric().is_none() && types.scalar_of(types.innermost(ty)) != Some(ScalarType::Bool);
        match exprs[expr].kind {
            // A copy between places goes straight from one layout to the other.
            ExprKind::Assign(target, source) if is_copied_as_stored(exprs[source].ty) => {
                let mut target = self.place(target);
                let mut place = self.place(source);
                self.decls.out.enter(source);
                let value = memory::load_stored(self.decls, &mut place);
                memory::store(self.decls, &mut target, value);
            }
            // A block or a run-time array has no value to load.
            ExprKind::Variable(_) | ExprKind::Member(..) | ExprKind::Index(..) => {
                self.place(expr);
            }
            _ => {
                self.value(expr);
            }
        }
    }

    #[inline(never)]
    fn update(&mut self, target: ExprId, value: ExprId, yields_previous: bool) -> Value {
        let place = self.place(target);
        self.updates.push((place, Value::NONE));
        let new = self.value(value);
        let Some((mut place, previous)) = self.updates.pop() else { return new };
        memory::store(self.decls, &mut place, new);
        if yields_previous { previous } else { new }
    }

    #[inline(never)]
    fn previous(&mut self) -> Value {
        let Some((mut place, _)) = self.updates.pop() else {
            return self.decls.out.fail(Type::NONE, "nothing is being updated");
        };
        let content = memory::load(self.decls, &mut place);
        self.updates.push((place, content));
        content
    }

    #[inline(never)]
    fn length(&mut self, operand: ExprId, result: hir::Type) -> Value {
        let hir::Expr { kind, ty, .. } = self.hir.exprs[operand];
        let signed = self.hir.types.scalar_of(result).unwrap_or(ScalarType::I32);
        let unsigned = hir::Type::scalar(signed.to_unsigned());
        let count_type = self.decls.ty(unsigned);
        let count = match (self.hir.types.kind(ty), kind) {
            (TypeKind::Generic(_), _) => {
                let matrix = self.decls.ty(ty);
                let is_nv = self.decls.out.module[matrix].op == Op::TypeCooperativeMatrixNV;
                let op = if is_nv { Op::CooperativeMatrixLengthNV } else { Op::CooperativeMatrixLengthKHR };
                self.decls.out.emit(op, count_type, &[matrix.value()])
            }
            (_, ExprKind::Member(block, member)) => {
                let mut block = self.place(block);
                if block.class == Some(StorageClass::Uniform)
                    && self.decls.out.module.has_decoration(block.pointee, Decoration::Block)
                    && self.hir.target.is_vulkan()
                {
                    self.decls.out.fail(count_type, "Vulkan cannot tell the length of an array in a uniform block");
                }
                let pointer = memory::pointer(self.decls, &mut block);
                self.decls.out.emit_with(Op::ArrayLength, count_type, &[pointer], &[member])
            }
            _ => self.decls.out.fail(count_type, "only the last member of a buffer block has a length at run time"),
        };
        self.decls.convert(count, unsigned, result)
    }

    /// `first && right`, or with `decisive` true, `first || right`.
    #[inline(never)]
    fn short_circuit(&mut self, first: Value, decisive: bool, right: ExprId) -> Value {
        let rest = self.decls.out.body.add_block();
        let merge = self.decls.out.body.add_block();
        let boolean = self.decls.out.type_of(first);
        let result = block_result(&mut self.decls.out, merge, boolean);
        let decided = self.decls.out.module.const_bool(decisive);
        let skip = self.decls.out.body.edge(merge, &[decided]);
        let (if_true, if_false) = if decisive { (skip, rest.into()) } else { (rest.into(), skip) };
        self.decls.out.open_construct(Merge::selection(merge));
        self.decls.out.body.branch(first, if_true, if_false);
        self.yield_from(rest, right, merge);
        self.decls.out.close_construct(merge, true);
        result
    }

    #[inline(never)]
    fn conditional(&mut self, condition: ExprId, arms: [ExprId; 2], result: hir::Type) -> Value {
        let condition = self.value(condition);
        let ty = self.decls.ty(result);
        let has_select = match result.numeric() {
            Some(numeric) if !numeric.is_matrix() => !numeric.scalar.is_special_float(),
            _ => self.decls.out.is_specializing(),
        };
        if has_select && may_speculate(&self.decls.out, &arms) {
            let [then, otherwise] = arms.map(|arm| self.value(arm));
            return operators::select(&mut self.decls.out, ty, condition, then, otherwise);
        }
        let [then, otherwise, merge] = [(); 3].map(|()| self.decls.out.body.add_block());
        let result = if result == hir::Type::VOID { condition } else { block_result(&mut self.decls.out, merge, ty) };
        self.decls.out.open_construct(Merge::selection(merge));
        self.decls.out.body.branch(condition, then, otherwise);
        self.yield_from(then, arms[0], merge);
        self.yield_from(otherwise, arms[1], merge);
        self.decls.out.close_construct(merge, true);
        result
    }

    /// Evaluates `expr` in `block`, and passes its value, if it has one, to `merge`.
    fn yield_from(&mut self, block: ir::BlockId, expr: ExprId, merge: ir::BlockId) {
        self.decls.out.body.begin(block);
        let value = self.value(expr);
        let arguments: &[Value] = if self.decls.out.body.block_params(merge).is_empty() { &[] } else { &[value] };
        let edge = self.decls.out.body.edge(merge, arguments);
        self.decls.out.body.jump(edge);
    }

    /// [`hir::ExprKind::Construct`]
    #[inline(never)]
    fn construct(&mut self, result: hir::Type, operands: &[ExprId]) -> Value {
        let values: Values = operands.iter().map(|&operand| self.value(operand)).collect();
        let ty = self.decls.ty(result);
        constructors::construct_from(&mut self.decls.out, result, ty, operands, &values)
    }
}

fn is_previous(hir: &hir::Module, expr: ExprId) -> bool {
    let converted = if let ExprKind::Convert(operand) = hir.exprs[expr].kind { operand } else { expr };
    hir.exprs[converted].kind == ExprKind::Previous
}

fn may_speculate(out: &Emitter, operands: &[ExprId]) -> bool {
    out.is_specializing() || out.hir.may_speculate(operands)
}

fn block_result(out: &mut Emitter, block: ir::BlockId, ty: Type) -> Value {
    let result = out.body.add_block_param(block, ty);
    out.apply_node(result);
    result
}
