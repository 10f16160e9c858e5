//! Expressions, and the order in which their operands are evaluated.

use hir::{Binary, ExprFlags, ExprId, ExprKind, TypeKind};
use ir::spv::{Decoration, Op, StorageClass, Version};
use ir::{Merge, Type, Value};

use crate::context::Lowering;
use crate::variables::Binding;

impl Lowering<'_> {
    /// Evaluates an expression. One of type `void` gives a value that must not be used.
    pub fn value(&mut self, expr: ExprId) -> Value {
        let (outer, depth) = (self.node, self.chain.len());
        let mut first = expr;
        while let Some(operand) = self.leading_operand(first) {
            self.chain.push(first);
            first = operand;
        }
        self.enter(first);
        let mut value = self.primary(first);
        while self.chain.len() > depth
            && let Some(next) = self.chain.pop()
        {
            self.enter(next);
            value = self.resume(next, value);
        }
        self.node = outer;
        value
    }

    /// The operand whose value an expression starts from, for the kinds that form long chains.
    #[inline]
    fn leading_operand(&self, expr: ExprId) -> Option<ExprId> {
        match self.hir.exprs[expr].kind {
            ExprKind::Binary(_, left, _) if !self.updates.is_empty() && self.is_previous(left) => None,
            ExprKind::Convert(operand) if self.marks_handle(expr, operand) => None,
            ExprKind::Binary(_, first, _)
            | ExprKind::Sequence(first, _)
            | ExprKind::Convert(first)
            | ExprKind::Unary(_, first) => Some(first),
            _ => None,
        }
    }

    fn is_previous(&self, expr: ExprId) -> bool {
        let converted = if let ExprKind::Convert(operand) = self.hir.exprs[expr].kind { operand } else { expr };
        self.hir.exprs[converted].kind == ExprKind::Previous
    }

    /// Finishes an expression whose leading operand has the value `first`.
    fn resume(&mut self, expr: ExprId, first: Value) -> Value {
        let hir::Expr { kind, ty, flags, .. } = self.hir.exprs[expr];
        match kind {
            ExprKind::Sequence(_, second) => self.value(second),
            ExprKind::Binary(operator @ (Binary::And | Binary::Or), _, right) if !self.may_speculate(&[right]) => {
                self.short_circuit(first, operator == Binary::Or, right)
            }
            ExprKind::Binary(operator, left, right) => {
                let (second, ty) = (self.value(right), self.ty(ty));
                self.binary(operator, ty, self.hir.exprs[left].ty, [first, second])
            }
            ExprKind::Unary(operator, _) => {
                let ty = self.ty(ty);
                self.unary(operator, ty, first)
            }
            ExprKind::Convert(operand) if self.hir.exprs[operand].ty != ty => {
                self.convert(first, self.hir.exprs[operand].ty, ty)
            }
            _ if flags.contains(ExprFlags::NON_UNIFORM) => self.emit(Op::CopyObject, self.type_of(first), &[first]),
            _ => first,
        }
    }

    fn primary(&mut self, expr: ExprId) -> Value {
        let hir = self.hir;
        let hir::Expr { kind, ty, .. } = hir.exprs[expr];
        match kind {
            ExprKind::Constant(scalars) => self.constant(ty, scalars),
            ExprKind::Zero => {
                let ty = self.ty(ty);
                self.module.const_null(ty)
            }
            ExprKind::String(index) => self.module.string(&hir.strings[index as usize]),
            ExprKind::Function(function) => self.function_value(function),
            ExprKind::Variable(variable) => match self.binding(variable) {
                Binding::Value(value) => value,
                Binding::Memory { pointer, pointee, class: StorageClass::Function } => {
                    self.emit(Op::Load, pointee, &[pointer])
                }
                Binding::Memory { .. } => {
                    let mut place = self.variable_place(variable);
                    self.load(&mut place)
                }
            },
            ExprKind::Length(operand) => self.length(operand, ty),
            ExprKind::Binary(operator, previous, right) => {
                let (second, first, ty) = (self.value(right), self.value(previous), self.ty(ty));
                self.binary(operator, ty, hir.exprs[previous].ty, [first, second])
            }
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, [then, otherwise], ty),
            ExprKind::Assign(target, source) => {
                let (mut place, value) = (self.place(target), self.value(source));
                self.store(&mut place, value);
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
                self.load(&mut place)
            }
            ExprKind::Invalid | ExprKind::Unary(..) | ExprKind::Sequence(..) => {
                let ty = self.ty(ty);
                self.fail(ty, "this expression has an error")
            }
        }
    }

    /// Evaluates an expression for its effects.
    pub fn evaluate(&mut self, expr: ExprId) {
        let hir::Module { exprs, types, .. } = self.hir;
        // A stored Boolean may be any number, and is written back as 0 or 1.
        let is_copied_as_stored = |ty: hir::Type| {
            ty.numeric().is_none() && types.scalar_of(types.innermost(ty)) != Some(hir::ScalarType::Bool)
        };
        match exprs[expr].kind {
            // A copy between places goes straight from one layout to the other.
            ExprKind::Assign(target, source) if is_copied_as_stored(exprs[source].ty) => {
                let (mut target, mut place) = (self.place(target), self.place(source));
                self.enter(source);
                let value = self.load_stored(&mut place);
                self.store(&mut target, value);
            }
            // A block or a run-time array has no value to load.
            ExprKind::Variable(_) | ExprKind::Member(..) | ExprKind::Index(..) => drop(self.place(expr)),
            _ => drop(self.value(expr)),
        }
    }

    fn update(&mut self, target: ExprId, value: ExprId, yields_previous: bool) -> Value {
        let place = self.place(target);
        self.updates.push((place, Value::NONE));
        let new = self.value(value);
        let Some((mut place, previous)) = self.updates.pop() else { return new };
        self.store(&mut place, new);
        if yields_previous { previous } else { new }
    }

    fn previous(&mut self) -> Value {
        let Some((mut place, _)) = self.updates.pop() else { return self.fail(Type::NONE, "nothing is being updated") };
        let content = self.load(&mut place);
        self.updates.push((place, content));
        content
    }

    fn length(&mut self, operand: ExprId, result: hir::Type) -> Value {
        let hir::Expr { kind, ty, .. } = self.hir.exprs[operand];
        let signed = self.hir.types.scalar_of(result).unwrap_or(hir::ScalarType::I32);
        let unsigned = hir::Type::scalar(signed.to_unsigned());
        let count_type = self.ty(unsigned);
        let count = match (self.hir.types.kind(ty), kind) {
            (TypeKind::Generic(_), _) => {
                let matrix = self.ty(ty);
                let is_nv = self.module[matrix].op == Op::TypeCooperativeMatrixNV;
                let op = if is_nv { Op::CooperativeMatrixLengthNV } else { Op::CooperativeMatrixLengthKHR };
                self.emit(op, count_type, &[matrix.value()])
            }
            (_, ExprKind::Member(block, member)) => {
                let mut block = self.place(block);
                if block.class == Some(StorageClass::Uniform)
                    && self.module.has_decoration(block.pointee, Decoration::Block)
                    && self.hir.target.is_vulkan()
                {
                    self.fail(count_type, "Vulkan cannot tell the length of an array in a uniform block");
                }
                let pointer = self.pointer(&mut block);
                self.emit_with(Op::ArrayLength, count_type, &[pointer], &[member])
            }
            _ => self.fail(count_type, "only the last member of a buffer block has a length at run time"),
        };
        self.convert(count, unsigned, result)
    }

    fn may_speculate(&self, operands: &[ExprId]) -> bool {
        self.is_specializing() || self.hir.may_speculate(operands)
    }

    /// `first && right`, or with `decisive` true, `first || right`.
    fn short_circuit(&mut self, first: Value, decisive: bool, right: ExprId) -> Value {
        let (rest, merge) = (self.body.add_block(), self.body.add_block());
        let result = self.block_result(merge, self.type_of(first));
        let decided = self.module.const_bool(decisive);
        let mut edges = [rest.into(), self.body.edge(merge, &[decided])];
        edges.rotate_left(decisive.into());
        self.open_construct(Merge::selection(merge));
        self.body.branch(first, edges[0], edges[1]);
        self.yield_from(rest, right, merge);
        self.close_construct(merge, true);
        result
    }

    fn conditional(&mut self, condition: ExprId, arms: [ExprId; 2], result: hir::Type) -> Value {
        let (condition, ty) = (self.value(condition), self.ty(result));
        let has_select = match result.numeric() {
            Some(numeric) if !numeric.is_matrix() => numeric.scalar < hir::ScalarType::BF16,
            _ => self.is_specializing(),
        };
        if has_select && self.may_speculate(&arms) {
            let [then, otherwise] = arms.map(|arm| self.value(arm));
            return self.select(ty, condition, then, otherwise);
        }
        let [then, otherwise, merge] = [(); 3].map(|()| self.body.add_block());
        let result = if result == hir::Type::VOID { condition } else { self.block_result(merge, ty) };
        self.open_construct(Merge::selection(merge));
        self.body.branch(condition, then, otherwise);
        self.yield_from(then, arms[0], merge);
        self.yield_from(otherwise, arms[1], merge);
        self.close_construct(merge, true);
        result
    }

    /// `OpSelect` by one `bool`, which before SPIR-V 1.4 serves only scalars.
    pub fn select(&mut self, ty: Type, mut condition: Value, then: Value, otherwise: Value) -> Value {
        match self.module[ty].op {
            // In a specialization constant, lavapipe applies one `bool` to the first component only.
            _ if self.module.version >= Version::V1_4 && !self.is_specializing() => {}
            Op::TypeVector | Op::TypeVectorIdEXT => {
                let conditions = self.with_component(ty, self.type_of(condition));
                condition = self.splat(conditions, condition);
            }
            Op::TypeMatrix | Op::TypeStruct | Op::TypeArray => {
                return self.build(ty, |this, position, part| {
                    let (then, otherwise) = (this.extract(then, position), this.extract(otherwise, position));
                    this.select(part, condition, then, otherwise)
                });
            }
            _ => {}
        }
        self.emit(Op::Select, ty, &[condition, then, otherwise])
    }

    fn block_result(&mut self, block: ir::BlockId, ty: Type) -> Value {
        let result = self.body.add_block_param(block, ty);
        self.apply_node(result);
        result
    }

    /// Evaluates `expr` in `block`, and passes its value, if it has one, to `merge`.
    fn yield_from(&mut self, block: ir::BlockId, expr: ExprId, merge: ir::BlockId) {
        self.body.begin(block);
        let value = self.value(expr);
        let count = self.body.block_params(merge).len();
        let edge = self.body.edge(merge, &[value][..count]);
        self.body.jump(edge);
    }
}
