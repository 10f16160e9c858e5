//! Unary, binary, conditional and assignment operators (GLSL 4.60 §5.8, §5.9).

use hir::{Binary, ExprFlags, ExprId, ExprKind, Family, Scalar, ScalarType, Span, Type, TypeKind, Unary};

use super::{Checker, Feature, Traits};
use crate::diagnostic::Diagnostic;
use crate::token::Token;

/// What a binary operator makes of its operands' types.
struct Typing {
    /// The component type that both operands are converted to.
    operands: Option<ScalarType>,
    result: Type,
}

impl Checker<'_> {
    /// `+x` has no operator.
    pub fn unary(&mut self, operator: Option<Unary>, token: Token, operand: ExprId) -> ExprId {
        self.check_readable(operand);
        let (ty, span) = (self.ty(operand), token.span.to(self.span(operand)));
        let fits = self.module.types.scalar_of(ty).is_some_and(|scalar| match operator {
            Some(Unary::Not) => ty == Type::BOOL,
            Some(Unary::BitNot) => scalar.is_integer(),
            Some(Unary::Negate) | None => has_arithmetic(scalar),
        });
        if !fits {
            return self.reject_value(&format!("apply `{}` to", token.kind.text()), operand, span);
        }
        self.require_arithmetic(self.traits(ty), "arithmetic on", span);
        let kind = operator.map_or(ExprKind::Convert(operand), |operator| ExprKind::Unary(operator, operand));
        self.push_foldable(kind, ty, span, &[operand])
    }

    pub fn binary(&mut self, operator: Binary, token: Token, left: ExprId, right: ExprId) -> ExprId {
        self.check_readable(left);
        self.check_readable(right);
        let (left_type, right_type) = (self.ty(left), self.ty(right));
        let Some(typing) = self.binary_typing(operator, left_type, right_type) else {
            return self
                .reference_arithmetic(operator, left, right)
                .unwrap_or_else(|| self.operand_mismatch(token, left, right));
        };
        self.require_arithmetic(self.traits(left_type) | self.traits(right_type), "arithmetic on", token.span);
        let span = self.span(left).to(self.span(right));
        let (left, right) = match typing.operands {
            Some(scalar) if left_type != right_type => {
                (self.convert_components(left, scalar), self.convert_components(right, scalar))
            }
            _ => (left, right),
        };
        let result = self.push_foldable(ExprKind::Binary(operator, left, right), typing.result, span, &[left, right]);
        if let Binary::ShiftLeft | Binary::ShiftRight = operator {
            self.module.exprs[result].precision = self.module.exprs[left].precision;
        }
        result
    }

    fn binary_typing(&mut self, operator: Binary, left: Type, right: Type) -> Option<Typing> {
        use Binary::*;
        let unconverted = |result| Some(Typing { operands: None, result });
        let types = &self.module.types;
        let Some((a, b)) = types.scalar_of(left).zip(types.scalar_of(right)) else {
            let unfit = Traits::OPAQUE
                | Traits::BLOCK
                | Traits::UNSIZED
                | Traits::SPECIALIZED_SIZE
                | Traits::NO_VALUE
                | Traits::INCOMPARABLE;
            let is_comparable = left == right && left != Type::ERROR && !self.traits(left).intersects(unfit);
            return unconverted(Type::BOOL).filter(|_| matches!(operator, Equal | NotEqual) && is_comparable);
        };
        match operator {
            And | Or | Xor => return unconverted(Type::BOOL).filter(|_| left == Type::BOOL && right == Type::BOOL),
            ShiftLeft | ShiftRight => {
                let shapes_fit = right.is_scalar() || self.module.types.with_scalar(right, a) == left;
                return unconverted(left).filter(|_| a.is_integer() && b.is_integer() && shapes_fit);
            }
            _ => {}
        }
        let scalar = self.common_scalar(a, b)?;
        let (left, right) =
            if a == b { (left, right) } else { (self.retyped(left, scalar)?, self.retyped(right, scalar)?) };
        let result = match operator {
            Equal | NotEqual => {
                let unfit = Traits::INCOMPARABLE | Traits::NARROW_FLOAT;
                (left == right && !self.traits(left).intersects(unfit)).then_some(Type::BOOL)
            }
            _ if !has_arithmetic(scalar) => None,
            Less | LessEqual | Greater | GreaterEqual => (left == right && left.is_scalar()).then_some(Type::BOOL),
            Mod | Rem | BitAnd | BitOr | BitXor if !scalar.is_integer() => None,
            _ => self.arithmetic_result(operator, left, right),
        }?;
        Some(Typing { operands: Some(scalar), result })
    }

    #[inline]
    fn common_scalar(&self, a: ScalarType, b: ScalarType) -> Option<ScalarType> {
        if self.scalar_converts(a, b) { Some(b) } else { self.scalar_converts(b, a).then_some(a) }
    }

    /// The type after an implicit conversion of its components, which cooperative types do not have.
    fn retyped(&mut self, ty: Type, scalar: ScalarType) -> Option<Type> {
        Some(self.module.types.with_scalar(ty, scalar)).filter(|&converted| self.converts(ty, converted))
    }

    fn arithmetic_result(&self, operator: Binary, left: Type, right: Type) -> Option<Type> {
        if let (Some(a), Some(b)) = (left.numeric(), right.numeric())
            && operator == Binary::Mul
            && (a.is_matrix() || b.is_matrix())
            && !(left.is_scalar() || right.is_scalar())
        {
            return match a.is_matrix() {
                true => (a.columns == b.rows).then(|| Type::matrix(a.scalar, b.columns, a.rows)),
                false => (a.rows == b.rows).then(|| Type::vector(a.scalar, b.columns)),
            };
        }
        let wider = if left.is_scalar() { right } else { left };
        let mixes_with_scalar = left != right && (left.is_scalar() || right.is_scalar());
        let fits = match self.module.types.as_generic(wider).map(|generic| generic.family) {
            None | Some(Family::LongVector) => left == right || mixes_with_scalar,
            Some(Family::CooperativeVector) => left == right || mixes_with_scalar && operator == Binary::Mul,
            Some(family) => match operator {
                Binary::Mul => mixes_with_scalar || left == right && family == Family::CooperativeMatrix,
                _ => left == right && matches!(operator, Binary::Add | Binary::Sub | Binary::Div),
            },
        };
        fits.then_some(wider)
    }

    #[cold]
    fn operand_mismatch(&mut self, token: Token, left: ExprId, right: ExprId) -> ExprId {
        if self.ty(left) != Type::ERROR && self.ty(right) != Type::ERROR {
            let [a, b] = [left, right].map(|operand| self.module.type_name(self.ty(operand)));
            let diagnostic = Diagnostic::error(format!("cannot apply `{}` to `{a}` and `{b}`", token.kind.text()))
                .primary(token.span, "")
                .secondary(self.span(left), format!("this is `{a}`"))
                .secondary(self.span(right), format!("this is `{b}`"));
            self.report(diagnostic);
        }
        self.invalid(self.span(left).to(self.span(right)))
    }

    /// A value that steers control flow.
    pub fn condition(&mut self, value: ExprId) -> ExprId {
        if self.ty(value) == Type::BOOL { value } else { self.mismatch(value, "a `bool` condition", self.span(value)) }
    }

    pub fn conditional(&mut self, condition: ExprId, colon: Token, then: ExprId, otherwise: ExprId) -> ExprId {
        [condition, then, otherwise].into_iter().for_each(|operand| self.check_readable(operand));
        let condition = self.condition(condition);
        let (a, b) = (self.ty(then), self.ty(otherwise));
        let ty = if self.converts(a, b) { b } else { a };
        let traits = self.traits(ty);
        if !self.converts(b, ty)
            || a == Type::ERROR
            || b == Type::ERROR
            || ty == Type::STRING
            || !self.has_value(ty, Traits::OPAQUE)
        {
            return self.operand_mismatch(colon, then, otherwise);
        }
        self.require_arithmetic(traits, "selecting between", colon.span);
        let [then, otherwise] = [then, otherwise].map(|arm| self.coerce(arm, ty, colon.span));
        let span = self.span(condition).to(self.span(otherwise));
        self.push_foldable(ExprKind::Conditional(condition, then, otherwise), ty, span, &[condition, then, otherwise])
    }

    /// Whether `?:` and `,` can take the type. An array of blocks, or one with no size, cannot be loaded.
    fn has_value(&self, ty: Type, also_unfit: Traits) -> bool {
        let traits = self.traits(ty);
        !traits.intersects(also_unfit | Traits::UNSIZED) && (!traits.contains(Traits::BLOCK) || self.is_block(ty))
    }

    pub fn sequence(&mut self, first: ExprId, second: ExprId) -> ExprId {
        let (ty, span) = (self.ty(second), self.span(first).to(self.span(second)));
        if !self.has_value(self.ty(first), Traits::TRAVERSAL) {
            return self.reject_value("apply `,` to", first, span);
        }
        if !self.has_value(ty, Traits::OPAQUE) {
            return self.reject_value("apply `,` to", second, span);
        }
        let sequence = self.push_operation(ExprKind::Sequence(first, second), ty, span, &[first, second]);
        self.module.exprs[sequence].precision = self.module.exprs[second].precision;
        sequence
    }

    pub fn assign(&mut self, place: ExprId, token: Token, value: ExprId) -> ExprId {
        let (ty, span) = (self.ty(place), self.span(place).to(self.span(value)));
        if !self.check_writable(place) {
            return self.invalid(span);
        }
        if ty.numeric().is_none() && !self.check_copyable(place, token.span) {
            return self.invalid(span);
        }
        self.check_readable(value);
        let value = self.coerce(value, ty, token.span);
        self.push_store(ExprKind::Assign(place, value), place, value, span)
    }

    fn check_copyable(&mut self, place: ExprId, span: Span) -> bool {
        let traits = self.traits(self.ty(place));
        self.ensure(!traits.contains(Traits::UNSIZED), span, format_args!("cannot assign to an array that has no size"))
            && self.ensure(!traits.contains(Traits::BLOCK), span, format_args!("cannot assign to a whole block"))
            && self.require_arithmetic(traits, "copying an aggregate of", span)
    }

    pub(super) fn push_store(&mut self, kind: ExprKind, place: ExprId, value: ExprId, span: Span) -> ExprId {
        let mut expr = self.module.exprs[place];
        let flags = ExprFlags::SIDE_EFFECTS | self.module.exprs[value].flags & ExprFlags::NON_UNIFORM;
        (expr.kind, expr.span, expr.flags) = (kind, span, flags);
        self.module.exprs.push(expr)
    }

    /// `place += operand` and its kin.
    pub fn update(
        &mut self,
        operator: Binary,
        token: Token,
        place: ExprId,
        operand: ExprId,
        yields_previous: bool,
    ) -> ExprId {
        let span = self.span(place).to(self.span(operand));
        if !self.check_writable(place) {
            return self.invalid(span);
        }

        let previous = self.module.exprs.push(hir::Expr {
            kind: ExprKind::Previous,
            flags: ExprFlags::empty(),
            ..self.module.exprs[place]
        });
        let value = self.binary(operator, token, previous, operand);
        match self.ty(value) {
            Type::ERROR => value,
            ty if ty != self.ty(place) => self.operand_mismatch(token, place, operand),
            _ => self.push_store(ExprKind::Update { place, value, yields_previous }, place, value, span),
        }
    }

    /// `++` and `--`.
    pub fn step(&mut self, operator: Binary, token: Token, place: ExprId, is_postfix: bool) -> ExprId {
        let ty = self.ty(place);
        let scalar = match self.module.types.kind(ty) {
            TypeKind::Reference(_) if self.allows(Feature::ReferenceArithmetic) => Some(ScalarType::I32),
            _ => self.module.types.scalar_of(ty).filter(|&scalar| has_arithmetic(scalar)),
        };
        let Some(scalar) = scalar else {
            return self.reject_value(&format!("apply `{}` to", token.kind.text()), place, token.span);
        };
        self.check_readable(place);
        let mut one = self.scalar_constant(Scalar::one(scalar), token.span);
        if self.traits(ty).contains(Traits::COOPERATIVE) {
            one = self.construct(ty, &[one], token.span);
        }
        let stepped = self.update(operator, token, place, one, is_postfix);
        // Unlike an assignment, it keeps its operand nonuniform (GL_EXT_nonuniform_qualifier).
        let inherited = self.module.exprs[place].flags & ExprFlags::NON_UNIFORM;
        self.module.exprs[stepped].flags |= inherited;
        stepped
    }
}

#[inline]
fn has_arithmetic(scalar: ScalarType) -> bool {
    scalar.is_integer() || matches!(scalar, ScalarType::F16 | ScalarType::F32 | ScalarType::F64)
}
