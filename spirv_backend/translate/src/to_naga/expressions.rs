//! Adds expressions to a function, and names them.

use naga::{
    BinaryOperator, Expression, Literal, LocalVariable, MathFunction, Range, Scalar, ScalarKind, Span, Statement,
    SwizzleComponent, UnaryOperator,
};

use super::narrow::narrow_bits;
use super::types::{Shape, vector_size};
use super::{Body, Expr, Ty};

/// Whether a statement gives `expression` its value.
pub(super) fn is_result(expression: &Expression) -> bool {
    matches!(
        expression,
        Expression::CallResult(_)
            | Expression::AtomicResult { .. }
            | Expression::SubgroupBallotResult
            | Expression::SubgroupOperationResult { .. }
    )
}

/// Visits the operands of an expression that only computes, and says whether it is one.
pub(super) fn visit_pure(expression: &mut Expression, mut visit: impl FnMut(&mut Expr)) -> bool {
    match expression {
        Expression::Literal(_) | Expression::Constant(_) | Expression::Override(_) | Expression::ZeroValue(_) => {}
        Expression::Compose { components, .. } => components.iter_mut().for_each(visit),
        Expression::AccessIndex { base: only, .. }
        | Expression::Splat { value: only, .. }
        | Expression::Swizzle { vector: only, .. }
        | Expression::Unary { expr: only, .. }
        | Expression::Relational { argument: only, .. }
        | Expression::As { expr: only, .. }
        | Expression::Bitcast { expr: only, .. } => visit(only),
        Expression::Access { base: left, index: right } | Expression::Binary { left, right, .. } => {
            [left, right].into_iter().for_each(visit)
        }
        Expression::Select { condition, accept, reject } => [condition, accept, reject].into_iter().for_each(visit),
        Expression::Math { arg, arg1, arg2, arg3, .. } => {
            visit(arg);
            [arg1, arg2, arg3].into_iter().flatten().for_each(visit)
        }
        _ => return false,
    }
    true
}

impl Body<'_, '_> {
    pub fn add(&mut self, mut expression: Expression) -> Expr {
        let is_constant = self.avoid_constant_errors(&mut expression);
        let is_emitted = self.unit.is_msl() && !expression.needs_pre_emit() && !is_result(&expression);
        let handle = self.out.expressions.append(expression, Span::UNDEFINED);
        self.is_constant.push(is_constant);
        if is_emitted {
            self.emit(handle);
        }
        handle
    }

    fn emit(&mut self, expression: Expr) {
        self.push(Statement::Emit(Range::new_from_bounds(expression, expression)));
    }

    fn has_name(&self, expression: Expr) -> bool {
        let inner = &self.out.expressions[expression];
        is_result(inner)
            || matches!(inner, Expression::FunctionArgument(_))
            || self.out.named_expressions.contains_key(&expression)
    }

    /// Works `expression` out here, in a `let`.
    pub fn name_as(&mut self, mut expression: Expr, name: Option<String>) -> Expr {
        if self.has_name(expression) || (self.unit.is_msl() && self.out.expressions[expression].needs_pre_emit()) {
            return expression;
        }
        // When wgpu sets the overrides, it works out what it can through a `let` too, and fails on some of that.
        if self.is_constant[expression.index()] && !self.unit.out.overrides.is_empty() {
            expression = self.at_run_time(expression);
        }
        if !self.unit.is_msl() {
            // What was built from it so far may stand outside this scope, or have been taken for a constant.
            expression = self.out.expressions.append(self.out.expressions[expression].clone(), Span::UNDEFINED);
            self.is_constant.push(false);
            self.emit(expression);
        }
        self.out.named_expressions.insert(expression, name.unwrap_or_else(|| "t".into()));
        expression
    }

    /// Names `expression` unless its text is short, so that it can be used twice.
    pub fn share(&mut self, expression: Expr) -> Expr {
        let is_short = match self.out.expressions[expression] {
            Expression::Load { pointer } => matches!(self.out.expressions[pointer], Expression::LocalVariable(_)),
            Expression::AccessIndex { base, .. } => self.has_name(base),
            Expression::Splat { value, .. } => self.out.expressions[value].needs_pre_emit(),
            ref other => other.needs_pre_emit(),
        };
        if is_short { expression } else { self.name_as(expression, None) }
    }

    /// The address of a new variable.
    pub fn local(&mut self, name: Option<String>, ty: Ty) -> Expr {
        let variable = self.out.local_variables.append(LocalVariable { name, ty, init: None }, Span::UNDEFINED);
        self.add(Expression::LocalVariable(variable))
    }

    /// The address of a new variable that holds `value`.
    pub fn local_with(&mut self, name: &str, ty: Ty, value: Expr) -> Expr {
        let pointer = self.local(Some(name.into()), ty);
        self.store(pointer, value);
        pointer
    }

    pub fn load(&mut self, pointer: Expr) -> Expr {
        self.add(Expression::Load { pointer })
    }

    pub fn store(&mut self, pointer: Expr, value: Expr) {
        self.push(Statement::Store { pointer, value });
    }

    pub fn part(&mut self, base: Expr, index: u32) -> Expr {
        self.add(Expression::AccessIndex { base, index })
    }

    pub fn uint(&mut self, value: u32) -> Expr {
        self.add(Expression::Literal(Literal::U32(value)))
    }

    /// A small whole number in every component.
    pub fn number(&mut self, shape: Shape, value: u8) -> Expr {
        let literal = match shape.scalar {
            Scalar::F16 => Literal::F16(value.into()),
            scalar => Literal::new(value, scalar).unwrap_or(Literal::Bool(value != 0)),
        };
        let value = self.add(Expression::Literal(literal));
        self.splat(value, shape.count)
    }

    /// An integer with these bits in every component.
    pub fn bits(&mut self, shape: Shape, bits: u64) -> Expr {
        let literal = self.unit.literal(shape.scalar, bits);
        let value = self.add(Expression::Literal(literal));
        self.splat(value, shape.count)
    }

    pub fn splat(&mut self, value: Expr, count: u32) -> Expr {
        if count == 1 { value } else { self.add(Expression::Splat { size: vector_size(count), value }) }
    }

    pub fn compose(&mut self, shape: Shape, components: Vec<Expr>) -> Expr {
        if shape.count == 1 {
            return components[0];
        }
        let ty = self.unit.shape_type(shape);
        self.add(Expression::Compose { ty, components })
    }

    /// One to four components of a vector.
    pub fn swizzle(&mut self, vector: Expr, indices: &[u32]) -> Expr {
        if let &[index] = indices {
            return self.part(vector, index);
        }
        let mut pattern = [SwizzleComponent::X; 4];
        for (component, &index) in pattern.iter_mut().zip(indices) {
            *component = SwizzleComponent::XYZW[index as usize % 4];
        }
        self.add(Expression::Swizzle { size: vector_size(indices.len() as u32), vector, pattern })
    }

    /// The first `wanted` components of a value that has `count`.
    pub fn truncate(&mut self, vector: Expr, count: u32, wanted: u32) -> Expr {
        if wanted >= count { vector } else { self.swizzle(vector, &[0, 1, 2, 3][..wanted as usize]) }
    }

    pub fn unary(&mut self, op: UnaryOperator, expr: Expr) -> Expr {
        self.add(Expression::Unary { op, expr })
    }

    pub fn binary(&mut self, left: Expr, op: BinaryOperator, right: Expr) -> Expr {
        self.add(Expression::Binary { op, left, right })
    }

    pub fn select(&mut self, condition: Expr, accept: Expr, reject: Expr) -> Expr {
        self.add(Expression::Select { condition, accept, reject })
    }

    pub fn math(&mut self, fun: MathFunction, arguments: &[Expr]) -> Expr {
        let [arg1, arg2, arg3] = [1, 2, 3].map(|index| arguments.get(index).copied());
        self.add(Expression::Math { fun, arg: arguments[0], arg1, arg2, arg3 })
    }

    /// Converts each component's value. Between integers of one width, that keeps the bits.
    pub fn convert(&mut self, expr: Expr, from: Scalar, target: Scalar) -> Expr {
        let is_literal = |value: Expr| matches!(self.out.expressions[value], Expression::Literal(_));
        let converted = match (&self.out.expressions[expr], target) {
            _ if from == target => return expr,
            (&Expression::Literal(Literal::I32(value)), Scalar::U32) => Expression::Literal(Literal::U32(value as u32)),
            (&Expression::Literal(Literal::U32(value)), Scalar::I32) => Expression::Literal(Literal::I32(value as i32)),
            (&Expression::Splat { size, value }, _) if is_literal(value) => {
                Expression::Splat { size, value: self.convert(value, from, target) }
            }
            _ => Expression::As { expr, target },
        };
        self.add(converted)
    }

    /// Reads the bits of a `from` as a `to`.
    pub fn reinterpret(&mut self, expr: Expr, from: Shape, to: Shape) -> Expr {
        if from == to || (from.count == to.count && from.is_integer() && to.is_integer()) {
            return self.convert(expr, from.scalar, to.scalar);
        }
        if matches!([from.scalar.width, to.scalar.width], [4, 8] | [8, 4]) {
            return self.regroup_long(expr, from, to);
        }
        let ty = self.unit.shape_type(to);
        self.add(Expression::Bitcast { expr, ty })
    }

    /// Between 64-bit numbers and their pairs of words. wgpu reads no `bitcast` for that.
    fn regroup_long(&mut self, expr: Expr, from: Shape, to: Shape) -> Expr {
        let unsigned = |shape: Shape| shape.of(Scalar { kind: ScalarKind::Uint, ..shape.scalar });
        let source = self.reinterpret(expr, from, unsigned(from));
        let (source, shift) = (self.share(source), self.uint(u32::BITS));
        let mut components = Vec::new();
        for index in 0..from.count.min(to.count) {
            if from.count > to.count {
                let [low, high] = [0, 1].map(|half| self.part(source, 2 * index + half));
                let [low, high] = [low, high].map(|word| self.convert(word, Scalar::U32, Scalar::U64));
                let high = self.binary(high, BinaryOperator::ShiftLeft, shift);
                components.push(self.binary(low, BinaryOperator::InclusiveOr, high));
            } else {
                let long = if from.count == 1 { source } else { self.part(source, index) };
                let (mask, high) = (
                    self.bits(unsigned(from).times(1), u32::MAX.into()),
                    self.binary(long, BinaryOperator::ShiftRight, shift),
                );
                let low = self.binary(long, BinaryOperator::And, mask);
                components.extend([low, high].map(|word| self.convert(word, Scalar::U64, Scalar::U32)));
            }
        }
        let result = self.compose(unsigned(to), components);
        self.reinterpret(result, unsigned(to), to)
    }

    /// An operand, which if it is an integer is made signed or unsigned.
    pub fn with_sign(&mut self, value: ir::Value, kind: ScalarKind) -> crate::Result<Expr> {
        self.converted(value, self.shape_of(value)?.with_sign(kind).scalar)
    }

    /// An operand whose components are converted to `scalar`.
    pub fn converted(&mut self, value: ir::Value, scalar: Scalar) -> crate::Result<Expr> {
        let (expression, shape) = (self.value(value)?, self.shape_of(value)?);
        let converted = self.convert(expression, shape.scalar, scalar);
        Ok(match narrow_bits(self.ir, self.type_of(value)) {
            Some(bits) if scalar != shape.scalar && shape.of(scalar).is_integer() => {
                self.wrap(converted, shape.of(scalar), bits)
            }
            _ => converted,
        })
    }
}
